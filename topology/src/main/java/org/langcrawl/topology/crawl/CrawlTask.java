package org.langcrawl.topology.crawl;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.page.Link;
import org.langcrawl.filters.url.UrlScopes;
import org.langcrawl.frontier.Frontier;
import org.langcrawl.frontier.Policy;
import org.langcrawl.frontier.Priors;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.store.Mail;
import org.langcrawl.store.Run;
import org.langcrawl.store.Slots;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.Takedown;
import org.langcrawl.store.TaskState;
import org.langcrawl.store.TaskState.Activity;

/**
 * Owns a share of a crawl's sites: their queues, politeness and totals. Feed it outcomes and mail, make the requests
 * it asks for, and call {@link #tick} in between. It does no I/O but to the store, so any clock and any web will do.
 */
public final class CrawlTask {
    private static final long COMMIT_MILLIS = 250;
    private static final long LONGEST_COMMIT_MILLIS = 1000;
    private static final long SYNC_MILLIS = 250;
    private static final long RESTING_SYNC_MILLIS = 1000;
    private static final long SAMPLE_MILLIS = 10_000;

    /** How long an ending run waits for answers. What is still in flight then stays queued. */
    private static final long DRAIN_MILLIS = 15_000;

    private final Store store;
    private final Workspace work;
    private final Priors priors;
    private final Sites sites;
    private final Admission admission;
    private final HouseRules houseRules;
    private final PageJudge judge;
    private final Corpus corpus;
    private final Recorder recorder;
    private final LanguageCookies languages;
    private final Revisits revisits;
    private final Dispatcher dispatcher;
    private final Answers answers;
    private final Orders orders;
    private final Intake intake;
    private final Flights flights;
    private final NetworkWatch network = new NetworkWatch();
    private final Budget budget;
    private final Peers peers;

    private Run run;
    private Activity activity = Activity.WORKING;
    private @Nullable Activity importing;
    private String rules;
    private long events;
    private int unstored;
    private long committedAt;
    private long commitMillis = COMMIT_MILLIS;
    private long syncAt;
    private long sampleAt;
    private long drainUntil = Long.MAX_VALUE;
    private boolean begun;
    private boolean urgent;
    private boolean stirred;

    /** Takes up the store's latest {@link Run}. */
    public CrawlTask(Store store, CrawlSettings settings, UserLists lists, Slots slots, LongSupplier clock) {
        this.store = store;
        Ledger ledger = new Ledger(store, slots.task(), this::write);
        run = store.get(Tables.RUN, Run.LATEST).orElseThrow();
        peers = new Peers(store, slots, settings.continuous());
        peers.refresh();
        Optional<TaskState> last = store.get(Tables.TASKS, Integer.toString(slots.task()));
        priors = new Priors(last.map(TaskState::priors).orElse(List.of()));
        priors.share(peers.priors());
        Frontier frontier = new Frontier(
                Policy.of(settings.frontier(), run.maxPages() != null, settings.delayMillis()),
                priors,
                (lane, limit) -> ledger.firstUrls(List.of(lane), limit),
                Math.max(peers.lastRank(), last.map(TaskState::lastRank).orElse(0L)));
        Meter meter = new Meter(last.map(TaskState::counts).orElse(Map.of()));
        work = new Workspace(
                settings,
                LanguageProfile.of(settings.lang()),
                lists,
                new UrlScopes(Takedown.scopes(store)),
                slots,
                ledger,
                frontier,
                meter,
                clock);
        flights = new Flights(work.now());
        budget = new Budget(store, run);
        sites = new Sites(work);
        revisits = new Revisits(work);
        admission = new Admission(work, sites, revisits, flights.keys());
        houseRules = new HouseRules(ledger, sites);
        judge = new PageJudge(new Duplicates(work), new SentenceIndex(work));
        corpus = new Corpus(work, sites, houseRules, judge);
        languages = new LanguageCookies(work, sites, admission);
        recorder = new Recorder(work, sites, admission, corpus, revisits, languages);
        dispatcher = new Dispatcher(work, sites, admission, houseRules, recorder, flights, languages);
        answers = new Answers(work, sites, admission, houseRules, recorder, network);
        intake = new Intake(work, sites, admission, houseRules, corpus, revisits);
        orders = new Orders(work, sites, admission, corpus, judge, intake, revisits);
        rules = last.map(TaskState::rules).orElse("");
        restore();
    }

    private void restore() {
        List<String> buckets = work.slots().buckets();
        store.scan(Tables.HOSTS, buckets, host -> work.frontier().restore(host));
        store.scan(Tables.SECTIONS, buckets, section -> work.frontier().restore(section));
        store.scan(Tables.SITE_NOTES, buckets, sites::restore);
        answers.resume();
        String current = admission.rules();
        if (!rules.equals(current)) {
            sites.all().forEach(sites::review);
            admission.reconsiderAll();
            rules = current;
        }
        work.ledger().commit();
        committedAt = work.now();
    }

    public void obey(List<Mail> mails) {
        if (!mails.isEmpty()) {
            orders.obey(mails);
            admission.reconsiderWidened();
            revisits.queueRetried();
            stir(mails.size());
        }
    }

    public void handle(List<Outcome> outcomes) {
        admission.expect(outcomes.stream()
                .flatMap(outcome ->
                        outcome.result() instanceof Outcome.Read read ? read.parsed().links().stream() : Stream.empty())
                .map(Link::url));
        judge.expect(outcomes.stream()
                .flatMap(outcome ->
                        outcome.result() instanceof Outcome.Read read ? Stream.of(read.parsed()) : Stream.empty())
                .toList());
        for (Outcome outcome : outcomes) {
            flights.land(outcome.request(), flight -> answers.handle(flight, outcome, work.now()));
            // A pause that a server asked for must outlive this process.
            urgent |= outcome.result().retryAfterMillis() > 0
                    || (outcome.result() instanceof Outcome.HttpError error && error.asksForPause());
            stir(1);
            unstored++;
        }
    }

    /** Makes this a task of an import, which asks for no requests. It says whether it still has archives to read. */
    public void importing(boolean reads) {
        importing = reads ? Activity.WORKING : Activity.IMPORTED;
    }

    public Intake intake() {
        return intake;
    }

    /** Commits now. Call between events. */
    public void commit() {
        commit(work.now());
    }

    private void stir(int count) {
        events += count;
        stirred = true;
    }

    /** The requests to make now. */
    public List<Request> requests() {
        long now = work.now();
        // A kill repeats a request whose answer is not stored, so it keeps its place until then, unless the store is
        // slow.
        boolean quickStore = commitMillis == COMMIT_MILLIS;
        int connections = work.settings().connections();
        if (urgent || (quickStore && 2 * unstored >= connections)) {
            commit(now);
        }
        if (run.ending() != null || overdue(now)) {
            return List.of();
        }
        if (!begun) {
            begun = true;
            work.frontier().retryBarrenSections();
        }
        List<Request> requests = new ArrayList<>();
        network.probe(now, !hasWork(now))
                .ifPresent(witness -> requests.add(flights.start(
                        Request.Purpose.PROBE, HouseRules.address(witness, Request.Purpose.ROBOTS), null, now)));
        if (!network.down() && !fruitless()) {
            requests.addAll(dispatcher.dispatch(budget, quickStore ? connections - unstored : connections, now));
        }
        stirred |= !requests.isEmpty();
        return requests;
    }

    /** Does what is due: upkeep, a commit, news of the other tasks. Returns whether all it was given is committed. */
    public boolean tick() {
        long now = work.now();
        admission.reconsiderWidened();
        revisits.queueRetried();
        recorder.markLostSites(now);
        languages.queueEarlierPages();
        corpus.restamp();
        if (now >= syncAt) {
            handle(flights.lost(now));
            judge.lookAgain();
            revisits.queueDue(now);
            sync(now);
            boolean resting = activity == Activity.IDLE && work.settings().continuous();
            syncAt = work.now() + (resting ? RESTING_SYNC_MILLIS : SYNC_MILLIS);
        }
        if (run.ending() != null && (flights.size() == 0 || now >= drainUntil)) {
            activity = Activity.FINISHED;
            commit(now);
        } else if (now - committedAt
                >= (stirred || work.ledger().hasChanges() ? commitMillis : TaskState.HEARTBEAT.toMillis())) {
            commit(now);
        }
        return !stirred;
    }

    private void sync(long now) {
        Activity current = activity(now);
        stirred |= current != activity;
        activity = current;
        if (activity != Activity.WORKING) {
            budget.giveBack();
        }
        String id = run.id();
        run = store.get(Tables.RUN, Run.LATEST)
                .filter(latest -> latest.id().equals(id))
                .orElseThrow(() -> new IllegalStateException("A later run has taken over this crawl"));
        if (work.slots().tasks() > 1) {
            peers.refresh();
            priors.share(peers.priors());
            work.frontier().bestElsewhere(peers.best(run, now));
        }
        if (run.ending() == null && overdue(now)) {
            run = Run.end(store, Run.Ending.TIME_BUDGET);
        } else if (run.ending() == null && !stirred) {
            peers.ending(run, state(now)).ifPresent(reason -> run = Run.end(store, reason));
        }
        if (run.ending() != null) {
            drainUntil = Math.min(drainUntil, now + DRAIN_MILLIS);
        }
    }

    private Activity activity(long now) {
        if (network.down()) {
            return Activity.WAITING_FOR_NETWORK;
        } else if (flights.size() > 0 || !judge.settled()) {
            return Activity.WORKING;
        } else if (importing != null) {
            return importing;
        } else if (fruitless()) {
            return Activity.FRUITLESS;
        } else if (hasWork(now)) {
            return budget.available(now) ? Activity.WORKING : Activity.OUT_OF_BUDGET;
        }
        return network.inDoubt() ? Activity.WORKING : Activity.IDLE;
    }

    private boolean hasWork(long now) {
        return work.frontier().hasWorkBy(now + answers.reachMillis());
    }

    private boolean fruitless() {
        boolean open = run.maxPages() == null
                && run.deadline() == null
                && !work.settings().continuous();
        return open && recorder.sinceGain() >= work.settings().giveUpAfter();
    }

    private boolean overdue(long now) {
        return run.deadline() != null && now >= run.deadline().toEpochMilli();
    }

    /** How long nothing will need doing, unless an outcome or mail comes. */
    public long millisToWait() {
        long now = work.now();
        return dispatcher.takeUnfinished()
                ? 0
                : Math.max(0, Math.min(work.frontier().nextAlarm(now), syncAt) - now);
    }

    public boolean finished() {
        return activity == Activity.FINISHED;
    }

    /** For a crawl that is not running: brings rows of format 1 up to date. Follow it with {@link #maintain}. */
    public void migrate() {
        activity = Activity.FINISHED;
        new Migration(work, sites, houseRules, corpus, revisits).fromFormat1();
    }

    /** For a crawl that is not running: obeys the whole inbox, after detecting all stored text again if a model is given. */
    public void maintain(@Nullable Detector relabelWith) {
        activity = Activity.FINISHED;
        if (relabelWith != null) {
            corpus.relabel(relabelWith, revisits);
        }
        List<Mail> mails = List.of();
        do {
            obey(mails);
            corpus.restamp();
            commit(work.now());
            mails = store.first(Tables.INBOX, work.slots().buckets(), Slots.COUNT);
        } while (!mails.isEmpty());
    }

    private void commit(long now) {
        work.ledger().commit();
        committedAt = work.now();
        // A slow store gets larger batches, or the task would do little but commit.
        commitMillis = Math.max(COMMIT_MILLIS, Math.min(LONGEST_COMMIT_MILLIS, 3 * (committedAt - now)));
        unstored = 0;
        urgent = false;
        stirred = false;
    }

    private void write() {
        long now = work.now();
        Frontier.Changes changes = work.frontier().takeChanges();
        changes.hosts().forEach(host -> work.ledger().put(Tables.HOSTS, host));
        changes.sections().forEach(section -> work.ledger().put(Tables.SECTIONS, section));
        sites.write(changes);
        admission.write(now);
        work.ledger().put(Tables.TASKS, state(now));
        if (now >= sampleAt || finished()) {
            sampleAt = now + SAMPLE_MILLIS;
            work.meter()
                    .sample(
                            Instant.ofEpochMilli(now),
                            work.slots().task(),
                            work.frontier().queued())
                    .ifPresent(sample -> {
                        work.ledger().put(Tables.METRICS, sample);
                        sample.errorRows().forEach(row -> work.ledger().put(Tables.ERRORS, row));
                    });
        }
    }

    private TaskState state(long now) {
        Frontier frontier = work.frontier();
        return new TaskState(
                work.slots().task(),
                run.id(),
                Instant.ofEpochMilli(now),
                activity,
                events,
                work.meter().counts(),
                frontier.queued(),
                finished() ? List.of() : flights.list(),
                frontier.bestInReach(now),
                priors.tallies(),
                frontier.lastRank(),
                rules);
    }
}
