package org.langcrawl.frontier;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.CacheBuilder;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.langcrawl.filters.page.Cue;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.frontier.LinkKind.Route;

/** Ranks one task's sites and sections, and hands out their URLs politely. For use by one thread. */
public final class Frontier {
    /** What has to be stored since the last call. */
    public record Changes(List<HostState> hosts, List<SectionState> sections) {}

    /** Thousands of sites may share one server. */
    public static final int REQUESTS_PER_ADDRESS = 4;

    private static final int URLS_IN_MEMORY = 100_000;
    private static final long CROWDED_ADDRESS_MILLIS = 50;
    private static final long LONGEST_LINE_MILLIS = 10_000;
    private static final int RESTING_ADDRESSES = 20_000;

    /** A request is poor when it is worth less than this share of the best in reach. */
    private static final double BAR = 0.75;

    /** No request that is worth this much is poor, so a large good site never waits for a small one. */
    private static final double GOOD = 0.55;

    /** What stands in the footers of more sites than this is a service that they use, not a neighbour. */
    private static final int MOST_FOOTERS = 3;

    private static final double SMALL_GAIN = 0.25;

    private static final double MOST_CREDIT = 4;

    /** Later requests in a lane tell about the lane, not about its kind of link. */
    private static final int TEACHING_REQUESTS = 2;

    /** The rest after a request to an address, and how many of its sites have since had to wait. */
    private static final class AddressRest {
        final long until;
        final long gapMillis;
        int waiting;

        AddressRest(long now, long gapMillis) {
            until = now + gapMillis;
            this.gapMillis = gapMillis;
        }

        /** Were thousands of sites all to wake for each turn, choosing would take longer than fetching. */
        long nextInLine() {
            return until + Math.min(LONGEST_LINE_MILLIS, gapMillis * waiting++);
        }
    }

    private final Policy policy;
    private final Priors priors;
    private final Backlog backlog;
    private final Schedule schedule;
    private final Reputations reputations = new Reputations();
    private final Map<String, Host> hosts = new LinkedHashMap<>();
    private final Multiset<String> busyAddresses = HashMultiset.create();
    private final Map<String, AddressRest> addressRests = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(RESTING_ADDRESSES)
            .<String, AddressRest>build()
            .asMap();
    // These are replaced, not cleared: clearing a set that once held every host takes as long ever after.
    private Set<Host> unplaced = new LinkedHashSet<>();
    private Set<Host> changedHosts = new LinkedHashSet<>();
    private Set<Section> changedSections = new LinkedHashSet<>();
    private long lastRank;
    private long inMemory;
    private long queued;
    private long lessons;
    private double credit;
    private double bestElsewhere;

    /** Ranks start after {@code lastRank}, which must not be below any stored one. */
    public Frontier(Policy policy, Priors priors, Backlog backlog, long lastRank) {
        this.policy = policy;
        this.priors = priors;
        this.backlog = backlog;
        this.lastRank = lastRank;
        schedule = new Schedule(
                policy.order() == Policy.Order.LANGUAGE
                        ? lane -> lane.isSetAside()
                                ? Schedule.NEVER
                                : estimate(lane).priority()
                        : lane -> 0);
    }

    public void restore(HostState state) {
        Host host = host(state.site());
        host.observed = state.observed().shared();
        host.fame = state.fame();
        host.voters = state.voters();
        reputations.update(host);
        host.readyAt = state.readyAt();
        host.parked = state.parked();
    }

    public void restore(SectionState state) {
        Section section = host(state.site()).section(state.shape());
        section.observed = state.observed().shared();
        section.host.learnt();
        for (SectionState.LaneState lane : state.lanes()) {
            section.lanes.add(new Lane(section, lane));
            queued += lane.queued();
        }
    }

    /** Puts a URL at the back of its lane, and returns the record to store. */
    public CrawlUrl add(CrawlUrl url) {
        return add(url, host(url.url().site()).shapeFor(url.url().shape()));
    }

    /** As {@link #add}, for a URL that has failed: it waits for the rest of its site's useful work. */
    public CrawlUrl defer(CrawlUrl url) {
        host(url.url().site()).failing = true;
        return add(url, Host.RETRIES);
    }

    /** Notes that a site has answered since one of its URLs was deferred. */
    public void recovered(String site) {
        host(site).failing = false;
    }

    public static boolean isDeferred(CrawlUrl url) {
        return url.fate() instanceof CrawlUrl.Queued queued && queued.shape().equals(Host.RETRIES);
    }

    public boolean hasOnlyDeferred(String site) {
        return host(site).lanes().allMatch(lane -> lane.queued == 0 || lane.section.shape.equals(Host.RETRIES));
    }

    private CrawlUrl add(CrawlUrl url, String shape) {
        CrawlUrl placed = url.queued(shape, ++lastRank);
        change(lane(placed), lane -> lane.add(placed));
        return placed;
    }

    /** Takes a queued URL out of its lane. */
    public void remove(CrawlUrl url) {
        change(lane(url), lane -> lane.remove(url));
    }

    /** Changes the record of a URL that was handed out, and leaves it in its place. */
    public void replace(CrawlUrl url) {
        lane(url).replace(url);
    }

    /** The best URL to ask for now, if any is good enough. Its site is busy until {@link #release}. */
    public Optional<CrawlUrl> next(long now) {
        while (true) {
            settle();
            Host host = schedule.bestReady(now).orElse(null);
            if (host == null) {
                return Optional.empty();
            } else if (host.address != null && busyAddresses.count(host.address) >= REQUESTS_PER_ADDRESS) {
                schedule.place(host, now + CROWDED_ADDRESS_MILLIS);
                continue;
            }
            if (reputations.of(host) < host.reputation) {
                // Its neighbours have let us down since it was scored.
                unplaced.add(host);
                continue;
            }
            AddressRest rest = host.address == null ? null : addressRests.get(host.address);
            if (rest != null && now < rest.until) {
                schedule.place(host, rest.nextInLine());
                continue;
            }
            double best = Math.max(bestElsewhere, bestInReach(now));
            boolean poor = best >= policy.worthWaitingFor() && host.priority < Math.min(GOOD, best * BAR);
            if (poor && credit < 1) {
                return Optional.empty();
            }
            Lane lane = requireNonNull(host.best);
            change(lane, loading -> loading.first(backlog));
            if (lane.queued > 0) {
                credit = poor ? credit - 1 : Math.min(MOST_CREDIT, credit + policy.exploring());
                host.busy = true;
                host.busySince = now;
                if (host.address != null) {
                    busyAddresses.add(host.address);
                }
                return lane.first(backlog);
            }
        }
    }

    /** Notes that a site's turn has led to a request, after which its address rests. */
    public void requested(String site, long now, long gapMillis) {
        String address = host(site).address;
        if (address != null && gapMillis > 0) {
            addressRests.put(address, new AddressRest(now, gapMillis));
        }
    }

    /** Ends a site's turn. It may be asked again at {@code readyAt}. */
    public void release(String site, long readyAt) {
        Host host = host(site);
        if (host.busy && host.address != null) {
            busyAddresses.remove(host.address);
        }
        host.busy = false;
        host.readyAt = readyAt;
        changedHosts.add(host);
    }

    /** Notes the server of a site that is not busy. Sites that share one take turns. */
    public void locate(String site, String address) {
        reputations.locate(host(site), address);
    }

    /** Cuts a site's rest short. */
    public void hasten(String site, long readyAt) {
        Host host = host(site);
        host.readyAt = Math.min(host.readyAt, readyAt);
        changedHosts.add(host);
    }

    /** Learns from what a URL that was handed out brought. */
    public void observe(CrawlUrl url, Return brought) {
        Lane lane = lane(url);
        Host host = lane.section.host;
        Fame fame = host.standing();
        double prior = priors.of(lane.kind, fame);
        if (lane.observed.requests() < TEACHING_REQUESTS
                && lane.kind.route() != Route.REVISIT
                && lane.kind.route() != Route.RETRY) {
            priors.observe(lane.kind, fame, brought.gain());
            lessons++;
        }
        lane.observed = lane.observed.plus(brought, prior);
        lane.section.observed = lane.section.observed.plus(brought, prior);
        host.observed = host.observed.plus(brought, prior);
        host.learnt();
        reputations.update(host);
        changedSections.add(lane.section);
        changedHosts.add(host);
    }

    /** Learns that a URL's gain is not what it seemed, as when its page turns out to be a listing. */
    public void revise(CrawlUrl url, double change) {
        Lane lane = lane(url);
        Host host = lane.section.host;
        lane.observed = lane.observed.revised(change);
        lane.section.observed = lane.section.observed.revised(change);
        host.observed = host.observed.revised(change);
        host.learnt();
        reputations.update(host);
        changedSections.add(lane.section);
        changedHosts.add(host);
    }

    /** Counts a link from another site's page in the target language. Outside the main text, as in a footer, a site's links count once. */
    public void vote(CrawlUrl link) {
        Host host = hosts.get(link.url().site());
        if (host == null || host.fame.votes() + host.fame.doubts() >= Fame.MOST) {
            return;
        }
        int voter = Optional.ofNullable(link.discovery().referrer())
                .flatMap(WebUrl::parse)
                .map(WebUrl::domain)
                .hashCode();
        if (link.kind().context() == Cue.UNKNOWN) {
            if (host.voters.size() == MOST_FOOTERS || host.voters.contains(voter)) {
                return;
            }
            host.voters = Stream.concat(host.voters.stream(), Stream.of(voter)).toList();
        }
        host.fame = host.fame.plus(link.kind().anchor() == Cue.OTHER);
        unplaced.add(host);
        changedHosts.add(host);
    }

    /** Sets a site's queues aside, or takes them up again. */
    public void park(String site, boolean parked) {
        Host host = host(site);
        if (host.parked != parked) {
            host.parked = parked;
            changedHosts.add(host);
        }
    }

    /** The URLs that were queued just after this one, up to a quarter of its lane. They are the likeliest to be like it. */
    public List<CrawlUrl> neighbours(CrawlUrl url) {
        Lane lane = lane(url);
        return policy.order() == Policy.Order.LANGUAGE && lane.isFound() && !isDeferred(url)
                ? lane.first(lane.queued / 4, url)
                : List.of();
    }

    /** Whether the URL's section is on its way to being set aside. */
    public boolean isInDoubt(CrawlUrl url) {
        return lane(url).section.isInDoubt();
    }

    /** Gives each barren section one more request, since it may have been barren only for a while. */
    public void retryBarrenSections() {
        for (Host host : hosts.values()) {
            for (Section section : host.sections.values()) {
                while (section.isBarren()) {
                    section.observed = section.observed.withEmpties(section.observed.empties() - 1);
                    changedSections.add(section);
                    unplaced.add(host);
                }
            }
        }
    }

    /** Whether the URL's section is untried, or its last page was not empty. */
    public boolean mayHaveContent(WebUrl url) {
        Host host = hosts.get(url.site());
        Section section = host == null ? null : host.sections.get(url.shape());
        return section == null || section.observed.empties() == 0;
    }

    /** Forgets what a site has yielded, after the judgement that it rested on was overruled. */
    public void pardon(String site) {
        Host host = host(site);
        host.observed = Yield.NONE;
        host.learnt();
        reputations.update(host);
        host.lanes().forEach(lane -> lane.observed = Yield.NONE);
        host.sections.values().forEach(section -> section.observed = Yield.NONE);
        changedSections.addAll(host.sections.values());
        changedHosts.add(host);
    }

    /** Whether a link of this kind is enough of an improvement to move a queued URL to its lane. */
    public boolean prefers(LinkKind kind, CrawlUrl url) {
        if (policy.order() != Policy.Order.LANGUAGE || kind.equals(url.kind())) {
            return false;
        }
        Lane lane = lane(url);
        Lane other = lane.section.find(kind).orElseGet(() -> new Lane(lane.section, kind));
        Estimate offered = estimate(other);
        Estimate present = estimate(lane);
        // A small expected gain soon fades, while a reason to explore stays.
        if (Math.max(offered.lane(), present.lane()) < SMALL_GAIN && offered.tunnel() + present.tunnel() > 0) {
            return offered.tunnel() > 2 * present.tunnel();
        }
        return offered.priority() > 2 * present.priority();
    }

    public Estimate estimate(CrawlUrl url) {
        return estimate(lane(url));
    }

    private Estimate estimate(Lane lane) {
        return Estimate.of(lane, priors, reputations.of(lane.section.host));
    }

    /** The best priority in reach here, for the other tasks to measure theirs against. */
    public double bestInReach(long now) {
        settle();
        return schedule.bestInReach(now, policy.patienceMillis());
    }

    public void bestElsewhere(double priority) {
        bestElsewhere = priority;
    }

    /** When the next site will have had its rest, or {@link Long#MAX_VALUE}. */
    public long nextAlarm(long now) {
        settle();
        return schedule.nextAlarm(now);
    }

    /** Whether an idle site has a URL that may be asked for by the given time. */
    public boolean hasWorkBy(long time) {
        settle();
        return schedule.anyReadyBy(time);
    }

    public long queued() {
        return queued;
    }

    public long queued(String site) {
        Host host = hosts.get(site);
        return host == null ? 0 : host.queued();
    }

    public boolean hasYielded(String site) {
        return host(site).observed.total() > 0;
    }

    /** Whether the URL's section has given text. */
    public boolean hasYielded(WebUrl url) {
        Host host = hosts.get(url.site());
        Section section = host == null ? null : host.sections.get(url.shape());
        return section != null && section.observed.total() >= SMALL_GAIN;
    }

    /** The site's queued URLs that are not fetched, since their sections have shown that they hold nothing. */
    public long setAside(String site) {
        Host host = hosts.get(site);
        return host == null || policy.order() != Policy.Order.LANGUAGE
                ? 0
                : host.lanes()
                        .filter(Lane::isSetAside)
                        .mapToLong(lane -> lane.queued)
                        .sum();
    }

    public boolean isSetAside(CrawlUrl url) {
        return url.fate() instanceof CrawlUrl.Queued && lane(url).isSetAside();
    }

    public long lastRank() {
        return lastRank;
    }

    public Changes takeChanges() {
        Changes changes = new Changes(
                changedHosts.stream().map(Host::state).toList(),
                changedSections.stream().map(Section::state).toList());
        changedHosts = new LinkedHashSet<>();
        changedSections = new LinkedHashSet<>();
        return changes;
    }

    /** The host, marked to be scored again before the next choice. */
    private Host host(String site) {
        Host host = hosts.computeIfAbsent(site, Host::new);
        unplaced.add(host);
        return host;
    }

    private Lane lane(CrawlUrl url) {
        Host host = host(url.url().site());
        String shape = url.fate() instanceof CrawlUrl.Queued queued
                ? queued.shape()
                : host.shapeFor(url.url().shape());
        return host.section(shape).lane(url.kind());
    }

    private void change(Lane lane, Consumer<Lane> change) {
        inMemory -= lane.held();
        queued -= lane.queued;
        change.accept(lane);
        inMemory += lane.held();
        queued += lane.queued;
        changedSections.add(lane.section);
        unplaced.add(lane.section.host);
    }

    private void settle() {
        // Both sweeps visit every host, so they come more rarely as hosts grow in number.
        if (policy.order() == Policy.Order.LANGUAGE && lessons > 16 + hosts.size() / 50) {
            lessons = 0;
            priors.fit();
            unplaced.addAll(hosts.values());
        }
        if (inMemory > URLS_IN_MEMORY) {
            hosts.values().forEach(host -> host.lanes().forEach(Lane::forgetHead));
            inMemory = 0;
        }
        for (Host host : unplaced) {
            host.reputation = reputations.of(host);
            schedule.place(host, host.readyAt);
        }
        unplaced = new LinkedHashSet<>();
    }
}
