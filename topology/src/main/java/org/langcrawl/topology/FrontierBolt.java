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
import org.langcrawl.store.Mail;
import org.langcrawl.store.Slots;
import org.langcrawl.store.Store;
import org.langcrawl.topology.crawl.CrawlSettings;
import org.langcrawl.topology.crawl.CrawlTask;
import org.langcrawl.topology.crawl.Outcome;
import org.langcrawl.topology.crawl.Request;
import org.langcrawl.topology.crawl.UserLists;

/**
 * Runs a {@link CrawlTask}. It is a bolt because each answer must reach the frontier before the next choice, and it
 * has a thread of its own because Storm's ticks are too coarse for a host's delay.
 */
final class FrontierBolt extends BaseRichBolt {
    private static final long serialVersionUID = 1;
    private static final long QUIET_POLL_MILLIS = 250;

    private transient OutputCollector collector;
    private transient BlockingQueue<Tuple> arrivals;
    private transient TaskThread thread;

    @Override
    public void prepare(Map<String, Object> stormSettings, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
        // Bounded by the requests in flight and the spout's batch.
        arrivals = new LinkedBlockingQueue<>();
        int taskId = context.getThisTaskId();
        thread = new TaskThread(
                stormSettings,
                context,
                collector,
                (store, settings, slots, tenure) -> crawl(store, settings, slots, taskId, tenure.quietUntil()));
    }

    @Override
    public void execute(Tuple tuple) {
        if (!thread.done()) {
            arrivals.add(tuple);
        }
    }

    private void crawl(Store store, CrawlSettings settings, Slots slots, int taskId, long quietUntil)
            throws IOException, InterruptedException {
        CrawlTask task = new CrawlTask(store, settings, UserLists.read(settings), slots, System::currentTimeMillis);
        List<Tuple> uncommitted = new ArrayList<>();
        while (!task.finished()) {
            boolean quiet = System.currentTimeMillis() < quietUntil;
            List<Tuple> round = await(quiet ? QUIET_POLL_MILLIS : task.millisToWait());
            task.obey(payloads(round, Mail.class));
            task.handle(payloads(round, Outcome.class));
            uncommitted.addAll(round);
            // Not anchored: a URL stays queued in the store until its answer is committed, which is its replay.
            for (Request request : quiet ? List.<Request>of() : task.requests()) {
                collector.emit(new Values(request.url().written(), Envelope.of(request, taskId)));
            }
            if (task.tick()) {
                uncommitted.forEach(collector::ack);
                uncommitted.clear();
            }
        }
    }

    private List<Tuple> await(long millis) throws InterruptedException {
        List<Tuple> round = new ArrayList<>();
        Tuple first = arrivals.poll(millis, TimeUnit.MILLISECONDS);
        if (first != null) {
            round.add(first);
            arrivals.drainTo(round);
        }
        return round;
    }

    private static <T> List<T> payloads(List<Tuple> tuples, Class<T> type) {
        return tuples.stream()
                .map(tuple -> tuple.getValue(0))
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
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
