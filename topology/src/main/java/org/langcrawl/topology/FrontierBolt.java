package org.langcrawl.topology;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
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
import org.langcrawl.engine.Arrival;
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
    /** The {@link Arrival} of each outcome, and the tuple of each message, which Storm tracks. */
    private transient BlockingQueue<Object> arrivals;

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
        if (thread.done()) {
            return;
        }
        if (tuple.getValue(0) instanceof FetchOutcome outcome) {
            limiter.addUnhandled(outcome.result().weight());
            arrivals.add(new Arrival(outcome, System.currentTimeMillis()));
        } else {
            arrivals.add(tuple);
        }
    }

    private void crawl(Store store, CrawlSettings settings, Partitioner partitioner, int taskId, long quietUntil)
            throws IOException, InterruptedException {
        CrawlTask task = new CrawlTask(store, settings, settings.loadLists(), partitioner, System::currentTimeMillis);
        List<Tuple> uncommitted = new ArrayList<>();
        while (!task.finished()) {
            boolean quiet = System.currentTimeMillis() < quietUntil;
            List<Object> round = await(quiet ? QUIET_POLL_MILLIS : task.millisToWait(), task.inFlight());
            List<Tuple> messages = only(round, Tuple.class);
            task.handleInbox(Lists.transform(messages, tuple -> (InboxMessage) tuple.getValue(0)));
            uncommitted.addAll(messages);
            List<Arrival> answers = only(round, Arrival.class);
            task.setBacklog(answers.size() + limiter.waiting());
            task.handle(answers);
            answers.forEach(
                    answer -> limiter.addUnhandled(-answer.outcome().result().weight()));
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

    private List<Object> await(long millis, int inFlight) throws InterruptedException {
        List<Object> round = new ArrayList<>();
        Object first = arrivals.poll(millis, TimeUnit.MILLISECONDS);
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

    private static <T> List<T> only(List<Object> round, Class<T> type) {
        return Lists.newArrayList(Iterables.filter(round, type));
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
