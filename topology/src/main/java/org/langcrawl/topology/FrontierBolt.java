package org.langcrawl.topology;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.langcrawl.engine.CrawlTask;
import org.langcrawl.engine.fetch.FetchOutcome;
import org.langcrawl.engine.fetch.FetchRequest;
import org.langcrawl.engine.fetch.ResponseLimiter;
import org.langcrawl.engine.settings.CrawlSettings;
import org.langcrawl.store.Partitioner;
import org.langcrawl.store.Store;
import org.langcrawl.store.records.InboxMessage;

/**
 * Runs a {@link CrawlTask}. It is a bolt because each answer must reach the frontier before the next choice, and it
 * has a thread of its own because Storm's ticks are too coarse for a host's delay.
 */
final class FrontierBolt extends BaseRichBolt {
    private static final long serialVersionUID = 1;
    private static final long QUIET_POLL_MILLIS = 250;

    // With many requests in flight, the first answer waits this long for others.
    private static final long LONGEST_GATHERING_MILLIS = 30;
    private static final int REQUESTS_PER_MILLI = 3;

    private transient OutputCollector collector;
    private transient BlockingQueue<Tuple> arrivals;
    private transient ResponseLimiter limiter;
    private transient TaskThread thread;

    @Override
    public void prepare(Map<String, Object> stormSettings, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
        limiter = CrawlPlan.limiter(stormSettings);
        // Bounded by the requests in flight and the spout's batch.
        arrivals = new LinkedBlockingQueue<>();
        int taskId = context.getThisTaskId();
        thread = new TaskThread(
                stormSettings,
                context,
                collector,
                (store, settings, partitioner, lease) ->
                        crawl(store, settings, partitioner, taskId, lease.quietUntil()));
    }

    @Override
    public void execute(Tuple tuple) {
        if (!thread.done()) {
            if (tuple.getValue(0) instanceof FetchOutcome outcome) {
                limiter.addUnhandled(outcome.result().weight());
            }
            arrivals.add(tuple);
        }
    }

    private void crawl(Store store, CrawlSettings settings, Partitioner partitioner, int taskId, long quietUntil)
            throws IOException, InterruptedException {
        CrawlTask task = new CrawlTask(store, settings, settings.loadLists(), partitioner, System::currentTimeMillis);
        List<Tuple> uncommitted = new ArrayList<>();
        while (!task.finished()) {
            boolean quiet = System.currentTimeMillis() < quietUntil;
            List<Tuple> round = await(quiet ? QUIET_POLL_MILLIS : task.millisToWait(), task.inFlight());
            task.handleInbox(payloads(round, InboxMessage.class));
            List<FetchOutcome> outcomes = payloads(round, FetchOutcome.class);
            task.setBacklog(outcomes.size() + limiter.waiting());
            task.handle(outcomes);
            outcomes.forEach(outcome -> limiter.addUnhandled(-outcome.result().weight()));
            // Only messages are tracked by Storm. Holding the others would keep their pages in memory.
            round.stream()
                    .filter(tuple -> tuple.getValue(0) instanceof InboxMessage)
                    .forEach(uncommitted::add);
            // Not anchored: a URL stays queued in the store until its answer is committed, which is its replay.
            for (FetchRequest request : quiet ? List.<FetchRequest>of() : task.requests()) {
                collector.emit(new Values(request.url().written(), MetadataCodec.of(request, taskId)));
            }
            if (task.tick()) {
                uncommitted.forEach(collector::ack);
                uncommitted.clear();
            }
        }
    }

    private List<Tuple> await(long millis, int inFlight) throws InterruptedException {
        List<Tuple> round = new ArrayList<>();
        Tuple first = arrivals.poll(millis, TimeUnit.MILLISECONDS);
        if (first != null) {
            round.add(first);
            // A round costs much the same for one answer as for many, and each of its look-ups is one query.
            if (arrivals.size() < inFlight / 4) {
                Thread.sleep(Math.min(LONGEST_GATHERING_MILLIS, inFlight / REQUESTS_PER_MILLI));
            }
            arrivals.drainTo(round);
        }
        return round;
    }

    private static <T> List<T> payloads(List<Tuple> tuples, Class<T> type) {
        List<T> found = new ArrayList<>();
        for (Tuple tuple : tuples) {
            if (type.isInstance(tuple.getValue(0))) {
                found.add(type.cast(tuple.getValue(0)));
            }
        }
        return found;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("url", "metadata"));
    }

    @Override
    public void cleanup() {
        thread.stop();
    }
}
