package org.langcrawl.engine;

import com.google.common.collect.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.engine.cluster.PageBudget;
import org.langcrawl.engine.cluster.PeerTasks;
import org.langcrawl.engine.corpus.Corpus;
import org.langcrawl.engine.corpus.Deduplicator;
import org.langcrawl.engine.corpus.QualityClassifier;
import org.langcrawl.engine.corpus.SentenceIndex;
import org.langcrawl.engine.fetch.FetchOutcome;
import org.langcrawl.engine.fetch.FetchRequest;
import org.langcrawl.engine.ingest.CaptureIngester;
import org.langcrawl.engine.merge.CrawlMerger;
import org.langcrawl.engine.merge.MergeSource;
import org.langcrawl.engine.politeness.BandwidthLimit;
import org.langcrawl.engine.politeness.ConcurrencyLimit;
import org.langcrawl.engine.politeness.NetworkMonitor;
import org.langcrawl.engine.politeness.RobotsCache;
import org.langcrawl.engine.politeness.RobotsRules;
import org.langcrawl.engine.schedule.AddedLanguages;
import org.langcrawl.engine.schedule.CounterpartFinder;
import org.langcrawl.engine.schedule.InFlightRequests;
import org.langcrawl.engine.schedule.LanguageCookies;
import org.langcrawl.engine.schedule.OutcomeHandler;
import org.langcrawl.engine.schedule.RequestDispatcher;
import org.langcrawl.engine.schedule.RevisitScheduler;
import org.langcrawl.engine.schedule.UnrenderedPages;
import org.langcrawl.engine.schedule.UrlAdmission;
import org.langcrawl.engine.schedule.UrlStatusUpdater;
import org.langcrawl.engine.settings.CrawlSettings;
import org.langcrawl.engine.state.Counters;
import org.langcrawl.engine.state.SiteRegistry;
import org.langcrawl.engine.state.TaskContext;
import org.langcrawl.engine.state.UnitOfWork;
import org.langcrawl.frontier.Frontier;
import org.langcrawl.frontier.FrontierPolicy;
import org.langcrawl.frontier.HostState;
import org.langcrawl.frontier.LanguageBalance;
import org.langcrawl.frontier.LinkPriors;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.parse.Analysis;
import org.langcrawl.store.CounterNames;
import org.langcrawl.store.Partitioner;
import org.langcrawl.store.Store;
import org.langcrawl.store.StoredFrontier;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.CrawlState;
import org.langcrawl.store.records.InboxMessage;
import org.langcrawl.store.records.Reputation;
import org.langcrawl.store.records.Run;
import org.langcrawl.store.records.Takedown;
import org.langcrawl.store.records.TaskCommand;
import org.langcrawl.store.records.TaskState;
import org.langcrawl.store.records.TaskState.Activity;
import org.langcrawl.url.WebUrl;
import org.langcrawl.url.filter.UrlScopes;
import org.langcrawl.url.filter.UserLists;

/**
 * Owns a share of a crawl's sites: their queues, politeness and totals. Feed it outcomes and messages, make the requests
 * it asks for, and call {@link #tick} in between. It does no I/O but to the store, so any clock and any web will do.
 */
public final class CrawlTask {
    private static final long SYNC_MILLIS = 250;
    private static final long RESTING_SYNC_MILLIS = 1000;
    /** A page budget is spent in at least so many rounds, so that each choice can learn from those before it. */
    private static final int ROUNDS_PER_BUDGET = 200;

    private static final int MESSAGES_AT_ONCE = 64;
    /** Outcomes are handled in groups of about this weight, each with one look-up of all that it needs. */
    private static final long WEIGHT_AT_ONCE = 4 << 20;

    /** How long an ending run waits for answers. What is still in flight then stays queued. */
    private static final long DRAIN_MILLIS = 15_000;

    /** How long a refresh waits for a lost network. */
    private static final long NETWORK_WAIT_MILLIS = 600_000;

    private final Store store;
    private final TaskContext context;
    private final LinkPriors priors;
    private final SiteRegistry sites;
    private final UrlAdmission admission;
    private final RobotsCache robots;
    private final QualityClassifier classifier;
    private final Corpus corpus;
    private final UrlStatusUpdater statuses;
    private final LanguageCookies languages;
    private final @Nullable CounterpartFinder counterparts;
    private final RevisitScheduler revisits;
    private final RequestDispatcher dispatcher;
    private final OutcomeHandler outcomeHandler;
    private final InboxHandler inbox;
    private final CaptureIngester ingester;
    private final InFlightRequests inFlight;
    private final NetworkMonitor network = new NetworkMonitor();
    private final PageBudget budget;
    private final PeerTasks peers;
    private final ConcurrencyLimit concurrency;
    private final CommitSchedule commits;

    private Run run;
    private Activity activity = Activity.WORKING;
    private @Nullable Activity importing;
    private String rules;
    private long events;
    private long syncAt;
    private long drainUntil = Long.MAX_VALUE;

    /** When it last had no answers to wait for. */
    private long restedAt;

    private long onlineAt;

    private boolean begun;

    /** Takes up the store's latest {@link Run}. */
    public CrawlTask(
            Store store, CrawlSettings settings, UserLists lists, Partitioner partitioner, LongSupplier clock) {
        this.store = store;
        UnitOfWork rows = new UnitOfWork(store, partitioner.task(), this::write);
        run = store.get(Tables.RUN, Run.LATEST).orElseThrow();
        peers = new PeerTasks(store, partitioner, settings.continuous() && !run.refresh());
        peers.refresh();
        Optional<TaskState> last = store.get(Tables.TASKS, Integer.toString(partitioner.task()));
        priors = new LinkPriors(last.map(TaskState::priors).orElse(List.of()));
        priors.setPeerObservations(peers.priors());
        StoredFrontier stored = new StoredFrontier(rows, partitioner);
        LanguageProfile target = LanguageProfile.of(settings.lang());
        Frontier frontier = new Frontier(
                FrontierPolicy.of(settings.frontier(), run.maxPages() != null, settings.delayMillis()),
                priors,
                new LanguageBalance(target.languages().size(), run.maxPages()),
                stored,
                Math.max(peers.lastRank(), last.map(TaskState::lastRank).orElse(0L)),
                Stream.concat(peers.hostGroups(), last.stream().flatMap(state -> state.hostGroups().stream()))
                        .toList());
        Counters counters = new Counters(last.map(TaskState::counts).orElse(Map.of()));
        context = new TaskContext(
                settings,
                target,
                lists,
                new UrlScopes(Takedown.scopes(store)),
                partitioner,
                rows,
                frontier,
                counters,
                clock,
                run.refresh());
        restedAt = context.now();
        onlineAt = restedAt;
        inFlight = new InFlightRequests(
                new BandwidthLimit(settings.bytesPerSecond() / partitioner.tasks()), settings.warc(), context.now());
        long perRound = run.maxPages() == null
                ? Long.MAX_VALUE
                : Math.max(ConcurrencyLimit.START, run.maxPages() / ROUNDS_PER_BUDGET / partitioner.tasks());
        concurrency = new ConcurrencyLimit((int) Math.min(settings.usableConnections(), perRound));
        commits = new CommitSchedule(settings.usableConnections(), partitioner.tasks());
        budget = new PageBudget(store, run);
        sites = new SiteRegistry(context);
        revisits = new RevisitScheduler(context, run.startedAt());
        admission = new UrlAdmission(context, sites, revisits, inFlight.keys());
        robots = new RobotsCache(rows, sites);
        classifier = new QualityClassifier(new Deduplicator(context), new SentenceIndex(context));
        corpus = new Corpus(context, sites, robots, classifier);
        languages = new LanguageCookies(context, sites, admission);
        LanguageProfile parallel = settings.parallelLanguage();
        counterparts = parallel == null ? null : new CounterpartFinder(context, sites, admission, parallel);
        statuses = new UrlStatusUpdater(context, sites, admission, corpus, revisits, languages, counterparts);
        dispatcher = new RequestDispatcher(
                context,
                sites,
                admission,
                robots,
                statuses,
                inFlight,
                languages,
                concurrency,
                last.map(state -> state.killedBy(context.now())).orElse(0L));
        outcomeHandler = new OutcomeHandler(context, sites, admission, robots, statuses, network, concurrency);
        ingester = new CaptureIngester(context, sites, admission, robots, corpus, revisits);
        inbox = new InboxHandler(context, sites, admission, corpus, classifier, ingester, revisits);
        rules = last.map(TaskState::rules).orElse("");
        restore(stored);
    }

    /** Reads only the hosts that were in memory, and the sites with work left undone, unless the settings have changed. */
    private void restore(StoredFrontier stored) {
        if (CrawlState.of(store).format() < Store.FORMAT) {
            Format1Migration.moveSections(context);
        }
        store.scan(Tables.HOSTS, stored.buckets(HostState.ACTIVE), host -> {
            context.frontier().restore(host);
            commitIfFull();
        });
        store.scan(Tables.SITE_STATES, context.partitioner().buckets(), state -> sites.find(state.site()));
        outcomeHandler.resume();
        String current = admission.rules();
        if (!rules.equals(current)) {
            sites.forEach(site -> true, sites::reclassify);
            admission.reconsiderAll();
            rules = current;
        }
        commit();
    }

    public void handleInbox(List<InboxMessage> messages) {
        for (List<InboxMessage> some : Lists.partition(messages, MESSAGES_AT_ONCE)) {
            inbox.handle(some);
            outcomeHandler.expectLiveHosts();
            admission.reconsiderWidened();
            revisits.queueRetried();
            events += some.size();
            commits.noteEvent();
            commitIfFull();
        }
        // Many at once may mean that more are waiting, and those come only after a commit.
        if (messages.size() >= MESSAGES_AT_ONCE
                || messages.stream().anyMatch(message -> message.command() instanceof TaskCommand.SiteDecision)) {
            commits.noteAwaitedEvent();
        }
    }

    /** Notes how many answers have arrived and are yet to be handled, those about to be included. */
    public void setBacklog(int answers) {
        concurrency.setBacklog(answers, context.now());
    }

    public void handle(List<Arrival> arrivals) {
        int first = 0;
        long weight = 0;
        for (int end = 1; end <= arrivals.size(); end++) {
            weight += arrivals.get(end - 1).outcome().result().weight();
            if (weight >= WEIGHT_AT_ONCE || end == arrivals.size()) {
                handleTogether(arrivals.subList(first, end));
                commitIfFull();
                first = end;
                weight = 0;
            }
        }
    }

    private void handleTogether(List<Arrival> arrivals) {
        List<Analysis.Parsed> pages = new ArrayList<>();
        List<WebUrl> links = new ArrayList<>();
        for (Arrival arrival : arrivals) {
            if (arrival.outcome().result() instanceof FetchOutcome.Parsed read) {
                if (read.parsed().page().containsTarget()) {
                    pages.add(read.parsed());
                }
                read.parsed().links().forEach(link -> links.add(link.url()));
            }
        }
        admission.prefetch(links);
        classifier.prefetch(pages);
        for (Arrival arrival : arrivals) {
            FetchOutcome outcome = arrival.outcome();
            long now = context.now();
            inFlight.complete(outcome, now, open -> {
                if (open.request().purpose() == FetchRequest.Purpose.PAGE
                        && outcome.result() instanceof FetchOutcome.Postponed later
                        && !later.wasSent()) {
                    budget.refund();
                }
                outcomeHandler.handle(open, outcome, arrival.at(), inFlight.size(), now);
            });
            events++;
            commits.noteAnswer(outcome.result());
        }
    }

    private void commitIfFull() {
        if (context.frontier().isOverfull() || commits.isFull(context.rows().changes())) {
            commit();
        }
    }

    /** Makes this a task of an import, which asks for no requests. It says whether it still has archives to read. */
    public void importing(boolean reads) {
        importing = reads ? Activity.WORKING : Activity.IMPORTED;
    }

    public CaptureIngester ingester() {
        return ingester;
    }

    /** For a crawl that is not running: takes in other crawls, and finishes as {@link #maintain} does. */
    public CrawlMerger.Totals merge(List<MergeSource> sources, Consumer<String> warn, Runnable watch) {
        activity = Activity.FINISHED;
        return new CrawlMerger(context, sites, admission, robots, corpus, sources, () -> {
                    maintain(null);
                    watch.run();
                })
                .merge(warn);
    }

    /** Commits now. Call between events. */
    public void commit() {
        long now = context.now();
        context.rows().commit();
        commits.committed(now, context.now());
    }

    /** The requests to make now. */
    public List<FetchRequest> requests() {
        long now = context.now();
        if (commits.isDueBeforeRequests(Math.max(concurrency.limit(), inFlight.size()))) {
            corpus.annotatePages();
            commit();
        }
        if (run.ending() != null || overdue(now)) {
            return List.of();
        }
        if (!begun) {
            begun = true;
            if (context.settings().render()) {
                UnrenderedPages.queue(context, revisits);
            }
            if (counterparts != null) {
                counterparts.resume();
            }
            context.frontier().retryEmptySections();
        }
        List<FetchRequest> requests = new ArrayList<>();
        network.probe(now, !hasWork(now) || hasOnlyDeadHosts(now))
                .ifPresent(known -> requests.add(inFlight.start(
                        FetchRequest.Purpose.PROBE,
                        RobotsRules.address(known, FetchRequest.Purpose.ROBOTS),
                        null,
                        false,
                        now)));
        if (!network.down() && !hasGivenUp() && !hasOnlyDeadHosts(now)) {
            requests.addAll(dispatcher.dispatch(budget, commits.room(), now));
        }
        if (!requests.isEmpty()) {
            commits.noteEvent();
        }
        return requests;
    }

    /** Does what is due: upkeep, a commit, news of the other tasks. Returns whether all it was given is committed. */
    public boolean tick() {
        long now = context.now();
        admission.reconsiderWidened();
        revisits.queueRetried();
        // One failure is enough for a refresh to lose a site that was silent before, so the network must be known to
        // work.
        if (!context.refresh() || (network.lastAnswer() > 0 && !network.maybeDown())) {
            statuses.markLostSites(now);
        }
        languages.queueEarlierPages();
        if (counterparts != null) {
            counterparts.sweep();
        }
        // It commits, so it waits until a commit is near anyway.
        if (inFlight.size() == 0 || commits.isDue(context.rows().changes(), now)) {
            corpus.annotatePages();
        }
        if (now >= syncAt) {
            handle(inFlight.lost(now).stream()
                    .map(lost -> new Arrival(lost, now))
                    .toList());
            classifier.recheck();
            revisits.queueDue(now);
            sync(now);
            boolean resting = activity == Activity.IDLE && context.endless();
            syncAt = context.now() + (resting ? RESTING_SYNC_MILLIS : SYNC_MILLIS);
        }
        if (run.ending() != null && (inFlight.size() == 0 || now >= drainUntil)) {
            corpus.annotatePages();
            activity = Activity.FINISHED;
            commit();
        } else if (commits.isDue(context.rows().changes(), now)) {
            commit();
        } else {
            commitIfFull();
        }
        return !commits.hasEvents();
    }

    private void sync(long now) {
        Activity current = activity(now);
        if (current != activity) {
            commits.noteAwaitedEvent();
        }
        activity = current;
        if (activity != Activity.WORKING) {
            budget.giveBack();
        }
        if (activity != Activity.WAITING_FOR_NETWORK) {
            onlineAt = now;
            restedAt = activity != Activity.WORKING || importing != null ? now : restedAt;
        }
        String id = run.id();
        run = store.get(Tables.RUN, Run.LATEST)
                .filter(latest -> latest.id().equals(id))
                .orElseThrow(() -> new IllegalStateException("A later run has taken over this crawl"));
        if (context.partitioner().tasks() > 1) {
            peers.refresh();
            priors.setPeerObservations(peers.priors());
            context.frontier().bestElsewhere(peers.best(run, now));
            context.frontier().balanceElsewhere(peers.balances(run, now));
        }
        if (run.ending() == null && overdue(now)) {
            run = Run.end(store, Run.Ending.TIME_BUDGET);
        } else if (run.ending() == null && run.refresh() && now - onlineAt >= NETWORK_WAIT_MILLIS) {
            run = Run.end(store, Run.Ending.NETWORK_DOWN);
        } else if (run.ending() == null && !commits.hasEvents()) {
            peers.ending(run, state(now)).ifPresent(reason -> run = Run.end(store, reason));
        }
        if (run.ending() != null) {
            drainUntil = Math.min(drainUntil, now + DRAIN_MILLIS);
        }
    }

    private Activity activity(long now) {
        if (network.down()) {
            return Activity.WAITING_FOR_NETWORK;
        } else if (inFlight.size() > 0 || !classifier.settled() || revisits.hasBacklog()) {
            return Activity.WORKING;
        } else if (importing != null) {
            return importing;
        } else if (!begun && (context.settings().render() || counterparts != null)) {
            // It has yet to look for pages to render, or for counterparts.
            return Activity.WORKING;
        } else if (hasGivenUp()) {
            return Activity.FRUITLESS;
        } else if (hasOnlyDeadHosts(now)) {
            // Only a probe tells dead hosts from a lost network.
            return network.maybeDown() ? Activity.WORKING : Activity.UNANSWERED;
        } else if (hasWork(now)) {
            return budget.available(now) ? Activity.WORKING : Activity.OUT_OF_BUDGET;
        }
        return network.maybeDown() ? Activity.WORKING : Activity.IDLE;
    }

    private boolean hasWork(long now) {
        return context.frontier().hasWorkBy(now + outcomeHandler.maxWaitMillis());
    }

    private boolean hasGivenUp() {
        boolean open = run.maxPages() == null && run.deadline() == null && !context.endless() && !run.searching();
        // New links that lead nowhere must not cut a refresh's revisits short.
        boolean revisiting =
                run.refresh() && context.now() - statuses.revisitedAt() <= 2 * outcomeHandler.maxWaitMillis();
        return open && !revisiting && statuses.sinceGain() >= context.settings().giveUpAfter();
    }

    private boolean hasOnlyDeadHosts(long now) {
        return run.deadline() == null && !context.endless() && outcomeHandler.onlyDeadHosts(now);
    }

    private boolean overdue(long now) {
        return run.deadline() != null && now >= run.deadline().toEpochMilli();
    }

    /** How long nothing will need doing, unless an outcome or a message comes. */
    public long millisToWait() {
        long now = context.now();
        return Math.max(0, Math.min(dispatcher.takeWakeTime(now), syncAt) - now);
    }

    /** How many requests wait for their answers. */
    public int inFlight() {
        return inFlight.size();
    }

    public boolean finished() {
        return activity == Activity.FINISHED;
    }

    /** For a crawl that is not running: brings rows of format 1 up to date. Follow it with {@link #maintain}. */
    public void migrate() {
        activity = Activity.FINISHED;
        new Format1Migration(context, sites, robots, corpus, revisits, admission.provenance()).fromFormat1();
    }

    /** For a crawl that is not running: handles the whole inbox, after detecting all stored text again if a model is given. */
    public void maintain(@Nullable Detector relabelWith) {
        activity = Activity.FINISHED;
        if (relabelWith != null) {
            corpus.relabel(relabelWith, revisits);
        }
        List<InboxMessage> messages = List.of();
        do {
            handleInbox(messages);
            corpus.annotatePages();
            commit();
            messages = store.first(Tables.INBOX, context.partitioner().buckets(), Partitioner.COUNT);
        } while (!messages.isEmpty());
    }

    /** For a crawl that is not running, once its pages are judged for these languages: looks again at its URLs. */
    public void takeUp(LanguageProfile added, Consumer<String> warn) {
        new AddedLanguages(context, sites, admission, revisits, added).takeUp(TaskState.all(store), warn);
        maintain(null);
    }

    private void write() {
        long now = context.now();
        sites.write();
        Frontier.Changes changes = context.frontier().takeChanges(now);
        changes.hosts().forEach(host -> context.rows().put(Tables.HOSTS, host));
        changes.reputations()
                .forEach((name, score) -> context.rows()
                        .put(
                                Tables.REPUTATIONS,
                                new Reputation(
                                        Reputation.id(
                                                name, context.partitioner().task()),
                                        score)));
        context.counters().count(CounterNames.QUEUED, changes.queued());
        admission.write(now);
        context.rows().put(Tables.TASKS, state(now));
        context.counters()
                .sample(Instant.ofEpochMilli(now), context.partitioner().task(), queued())
                .ifPresent(context.rows()::put);
    }

    private long queued() {
        return context.counters().get(CounterNames.QUEUED) + peers.inheritedQueued();
    }

    private TaskState state(long now) {
        Frontier frontier = context.frontier();
        return new TaskState(
                context.partitioner().task(),
                run.id(),
                Instant.ofEpochMilli(now),
                activity,
                events,
                context.counters().counts(),
                queued(),
                finished() ? List.of() : inFlight.list(),
                frontier.bestInReach(now),
                priors.observations(),
                frontier.lastRank(),
                rules,
                finished() ? 0 : inFlight.size(),
                frontier.groups(),
                Instant.ofEpochMilli(Math.max(restedAt, network.lastAnswer())),
                frontier.balanceReport(now));
    }
}
