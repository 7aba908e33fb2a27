package org.langcrawl.engine;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.langcrawl.engine.corpus.Corpus;
import org.langcrawl.engine.corpus.QualityClassifier;
import org.langcrawl.engine.ingest.CaptureIngester;
import org.langcrawl.engine.schedule.RevisitScheduler;
import org.langcrawl.engine.schedule.UrlAdmission;
import org.langcrawl.engine.state.SiteEntry;
import org.langcrawl.engine.state.SiteRegistry;
import org.langcrawl.engine.state.TaskContext;
import org.langcrawl.store.Tables;
import org.langcrawl.store.decisions.SiteHistory;
import org.langcrawl.store.records.InboxMessage;
import org.langcrawl.store.records.Provenance;
import org.langcrawl.store.records.SiteState.UserDecisions;
import org.langcrawl.store.records.TaskCommand;
import org.langcrawl.store.records.TaskCommand.Action;
import org.langcrawl.url.filter.UrlScope;

/** Handles the messages in a task's inbox. Call between events. */
final class InboxHandler {
    private final TaskContext context;
    private final SiteRegistry sites;
    private final UrlAdmission admission;
    private final Corpus corpus;
    private final QualityClassifier classifier;
    private final CaptureIngester ingester;
    private final RevisitScheduler revisits;

    InboxHandler(
            TaskContext context,
            SiteRegistry sites,
            UrlAdmission admission,
            Corpus corpus,
            QualityClassifier classifier,
            CaptureIngester ingester,
            RevisitScheduler revisits) {
        this.revisits = revisits;
        this.context = context;
        this.sites = sites;
        this.admission = admission;
        this.corpus = corpus;
        this.classifier = classifier;
        this.ingester = ingester;
    }

    /** A message is deleted in the commit that holds its effect, so a replayed one is no longer there and is passed over. */
    void handle(List<InboxMessage> messages) {
        Map<String, InboxMessage> waiting = context.rows()
                .get(Tables.INBOX, messages.stream().map(InboxMessage::id).toList());
        admission.prefetch(waiting.values().stream()
                .flatMap(message -> message.command() instanceof TaskCommand.AddUrls offers
                        ? offers.candidates().stream()
                        : Stream.empty())
                .map(candidate -> candidate.url().url())
                .toList());
        for (InboxMessage message : messages) {
            if (waiting.remove(message.id()) != null) {
                handle(message.command(), Instant.ofEpochMilli(message.sentAt()));
                context.rows().delete(Tables.INBOX, message.id());
            }
        }
    }

    private void handle(TaskCommand command, Instant sentAt) {
        if (command instanceof TaskCommand.AddUrls offers) {
            admission.admit(offers.candidates());
        } else if (command instanceof TaskCommand.SiteDecision decision) {
            apply(decision, sentAt);
        } else if (command instanceof TaskCommand.Forget forget) {
            forget(forget.scope());
        } else if (command instanceof TaskCommand.AnnotatePages) {
            corpus.annotatePages();
        } else if (command instanceof TaskCommand.Donate donated) {
            admission.admit(donated);
        } else if (command instanceof TaskCommand.WithdrawRedirect withdrawn) {
            admission.provenance().withdraw(withdrawn);
        } else if (command instanceof TaskCommand.Categorise donated) {
            donated.categories().forEach(this::categorise);
        } else if (command instanceof TaskCommand.Captured captured) {
            ingester.take(captured);
        } else if (command instanceof TaskCommand.Release release) {
            classifier.release(release.page());
        } else {
            corpus.reclassify((TaskCommand.Reclassify) command);
        }
    }

    private void forget(UrlScope scope) {
        context.takedowns().add(scope);
        Consumer<SiteEntry> remove = entry -> {
            sites.reclassify(entry);
            if (entry.totals.pages() > 0) {
                corpus.forget(entry, scope);
            }
        };
        if (scope.kind() == UrlScope.Kind.DOMAIN) {
            sites.forEach(scope::touches, remove);
        } else {
            remove.accept(sites.edit(scope.site()));
        }
    }

    private void categorise(String site, String category) {
        SiteEntry entry = sites.edit(site);
        Provenance known = entry.provenance;
        if (known != null && known.category().isEmpty() && !known.donations().isEmpty()) {
            entry.provenance = known.with(known.donations().get(0).withCategory(category));
        }
    }

    /** The site's decisions once this one is made. It is noted in the site's history. */
    private UserDecisions decide(UserDecisions old, TaskCommand.SiteDecision decision, Instant at) {
        SiteHistory history = SiteHistory.of(context.rows(), decision.site());
        int last = history.lastStanding();
        if (decision.action() == Action.UNDO && last >= 0) {
            context.rows().put(Tables.SITE_HISTORIES, history.undone(last, at));
            return history.decisions().get(last).undo(old);
        }
        UserDecisions next = old.with(decision.action(), decision.value());
        if (!next.equals(old)) {
            context.rows()
                    .put(
                            Tables.SITE_HISTORIES,
                            history.plus(new SiteHistory.Decision(at, decision.action(), decision.value(), old, null)));
        }
        return next;
    }

    private void apply(TaskCommand.SiteDecision decision, Instant at) {
        SiteEntry entry = sites.edit(decision.site());
        Action action = decision.action();
        int extraDepth = entry.decisions.extraDepth();
        entry.decisions = decide(entry.decisions, decision, at);
        sites.reclassify(entry);
        // Before the message goes, so that whoever waits for that finds the pages changed.
        corpus.annotatePages();
        if (action == Action.FORGET) {
            forget(UrlScope.of(entry.site));
        } else if (entry.decisions.extraDepth() > extraDepth) {
            admission.widen(entry.site);
        } else if (action == Action.HUMAN || action == Action.REVIVE) {
            context.frontier().resetYield(entry.site);
        }
        if (action == Action.REVIVE) {
            sites.endBackOff(entry);
            revisits.retryAll(entry.site);
        }
    }
}
