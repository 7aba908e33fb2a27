package org.langcrawl.topology;

import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.net.InetAddresses;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.storm.Config;
import org.apache.storm.Constants;
import org.apache.storm.cluster.ClusterStateContext;
import org.apache.storm.cluster.ClusterUtils;
import org.apache.storm.cluster.DaemonType;
import org.apache.storm.cluster.IStormClusterState;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.daemon.worker.Worker;
import org.apache.storm.executor.IRunningExecutor;
import org.apache.storm.generated.Assignment;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.generated.StormBase;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.TopologyStatus;
import org.apache.storm.messaging.local.Context;
import org.apache.storm.policy.IWaitStrategy;
import org.apache.storm.shade.org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.Utils;
import org.slf4j.LoggerFactory;

/**
 * Runs the topology inside this process, once, on a Storm cluster of ZooKeeper and one worker. With a single worker
 * Nimbus and a supervisor have nothing to decide, yet their polling takes five seconds to start it, so this writes the
 * assignment itself. Storm and StormCrawler's fetcher leave threads that cannot be stopped, so the process must exit
 * soon after {@link #close}.
 */
public final class LocalStorm implements Closeable {
    private static final String NAME = "langcrawl";
    private static final String NODE = "localhost";
    /** It only names the worker. Tuples stay in memory. */
    private static final int PORT = 1024;

    private static final int ZOOKEEPER_TICK_MILLIS = 2000;
    /** Nothing here can really be lost, and a laptop that sleeps must not look like a dead worker. */
    private static final int NEVER_SECONDS = 2_000_000;

    private final Path scratch;

    public LocalStorm() throws IOException {
        scratch = Files.createTempDirectory("langcrawl-");
    }

    public void start(CrawlPlan plan) throws IOException {
        System.setProperty(ConfigUtils.STORM_HOME, scratch.toString());
        System.setProperty("zookeeper.preAllocSize", "256");
        System.setProperty("zookeeper.forceSync", "no");
        System.setProperty("zookeeper.jmx.log4j.disable", "true");
        try {
            Map<String, Object> settings = settings(startZooKeeper());
            settings.putAll(CrawlTopology.settings(1));
            plan.publishLocally();
            StormTopology topology = CrawlTopology.build(1);
            localise(settings, topology);
            assign(settings, topology);
            Context messaging = new Context();
            messaging.prepare(settings);
            Worker worker = new Worker(settings, messaging, NAME, NODE, 0, PORT, NAME);
            worker.start();
            calmSystemExecutor(worker);
        } catch (Exception e) {
            LoggerFactory.getLogger(LocalStorm.class).error("Storm did not start", e);
            throw new IOException("Storm did not start: " + e, e);
        }
    }

    /** Left to itself, Storm would open ZooKeeper on every interface. */
    private int startZooKeeper() throws IOException, InterruptedException {
        File data = Files.createDirectory(scratch.resolve("zookeeper")).toFile();
        ZooKeeperServer server = new ZooKeeperServer(data, data, ZOOKEEPER_TICK_MILLIS);
        server.setMaxSessionTimeout(NEVER_SECONDS * 1000);
        // Loading this class replaces the JVM's handler with one that only logs, and a failed task would go unnoticed.
        Thread.UncaughtExceptionHandler handler = Thread.getDefaultUncaughtExceptionHandler();
        NIOServerCnxnFactory factory = new NIOServerCnxnFactory();
        Thread.setDefaultUncaughtExceptionHandler(handler);
        factory.configure(new InetSocketAddress(InetAddresses.forString("127.0.0.1"), 0), 0);
        factory.startup(server);
        return factory.getLocalPort();
    }

    private Map<String, Object> settings(int zooKeeperPort) {
        Map<String, Object> settings = new HashMap<>(Utils.readDefaultConfig());
        settings.put(Config.STORM_CLUSTER_MODE, "local");
        settings.put(Config.STORM_ZOOKEEPER_SERVERS, List.of("127.0.0.1"));
        settings.put(Config.STORM_ZOOKEEPER_PORT, zooKeeperPort);
        settings.put(Config.STORM_ZOOKEEPER_SESSION_TIMEOUT, 3_600_000);
        settings.put(Config.STORM_LOCAL_HOSTNAME, NODE);
        settings.put(Config.STORM_LOCAL_DIR, scratch.toString());
        settings.put(Config.STORM_ID, NAME);
        settings.put(Config.TOPOLOGY_NAME, NAME);
        settings.put(Config.TOPOLOGY_ACKER_EXECUTORS, 1);
        settings.put(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, false);
        // Nobody is listening.
        settings.put(Config.WORKER_HEARTBEAT_FREQUENCY_SECS, NEVER_SECONDS);
        settings.put(Config.EXECUTOR_METRICS_FREQUENCY_SECS, NEVER_SECONDS);
        settings.put(Config.WORKER_METRICS, Map.of());
        return settings;
    }

    /** A supervisor's part: the topology and its settings, where a worker looks for them. */
    private static void localise(Map<String, Object> settings, StormTopology topology) throws IOException {
        String folder = ConfigUtils.supervisorStormDistRoot(settings, NAME);
        Files.createDirectories(Path.of(folder));
        Files.write(Path.of(ConfigUtils.supervisorStormCodePath(folder)), Utils.serialize(topology));
        Files.write(Path.of(ConfigUtils.supervisorStormConfPath(folder)), Utils.toCompressedJsonConf(settings));
    }

    /** Nimbus's part: every task goes to the one worker. */
    private static void assign(Map<String, Object> settings, StormTopology topology) throws Exception {
        Assignment assignment = new Assignment(NAME);
        assignment.put_to_node_host(NODE, NODE);
        for (long task : StormCommon.stormTaskInfo(topology, settings).keySet()) {
            assignment.put_to_executor_node_port(List.of(task, task), new NodeInfo(NODE, Set.of((long) PORT)));
        }
        IStormClusterState cluster =
                ClusterUtils.mkStormClusterState(settings, new ClusterStateContext(DaemonType.NIMBUS, settings));
        cluster.setupHeatbeats(NAME, settings);
        cluster.setupErrors(NAME, settings);
        cluster.setAssignment(NAME, assignment, settings);
        StormBase active = new StormBase(NAME, TopologyStatus.ACTIVE, 1);
        active.set_component_debug(Map.of());
        cluster.activateStorm(NAME, active, settings);
    }

    /** It wakes 200 times a second, which is half of an idle crawl's work, and no setting reaches it. */
    private static void calmSystemExecutor(Worker worker) throws ReflectiveOperationException {
        AtomicReference<?> executors = (AtomicReference<?>) field(worker, "executorsAtom");
        for (Object running : (List<?>) requireNonNull(executors.get())) {
            if (((IRunningExecutor) running).getExecutorId().equals(Constants.SYSTEM_EXECUTOR_ID)) {
                IWaitStrategy waiting = (IWaitStrategy) field(field(running, "executor"), "consumeWaitStrategy");
                waiting.prepare(
                        Map.of(Config.TOPOLOGY_BOLT_WAIT_PARK_MICROSEC, 500_000),
                        IWaitStrategy.WaitSituation.BOLT_WAIT);
            }
        }
    }

    private static Object field(Object owner, String name) throws ReflectiveOperationException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }

    @Override
    public void close() {
        try {
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException stillBeingWritten) {
            // What is left is a few bytes in the system's temporary folder.
        }
    }
}
