package org.langcrawl.control.folder;

import static org.langcrawl.common.BadInputException.require;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.language.Correction;
import org.langcrawl.url.filter.UrlScopes;

/**
 * All that speakers have said of a crawl's sentences: the content of review/answers.json.
 *
 * @param pending answers that have not been applied
 * @param rounds those that have, oldest first
 * @param drawn the ids of the sentences that sheets have offered at random since the last round
 */
public record ReviewRecord(int format, List<Answer> pending, List<Round> rounds, Set<String> drawn) {
    static final int FORMAT = 1;
    static final ReviewRecord EMPTY = new ReviewRecord(FORMAT, List.of(), List.of(), Set.of());

    /** The model learns them again whenever it is loaded. */
    private static final int MAX_ANSWERS = 50_000;

    /** Answers that were applied together. */
    public record Round(
            Instant at, List<Answer> answers, @Nullable Instant undoneAt) {}

    /** An answer takes the place of a pending one for the same text. */
    public ReviewRecord plus(List<Answer> answers) {
        Map<String, Answer> all = new LinkedHashMap<>();
        Iterables.concat(pending, answers).forEach(answer -> all.put(answer.text(), answer));
        requireRoom(all.size());
        return new ReviewRecord(format, List.copyOf(all.values()), rounds, drawn);
    }

    /** Refuses more answers than fit beside the applied ones. */
    public void requireRoom(int answers) {
        require(
                answers + applied().size() <= MAX_ANSWERS,
                "A crawl learns from at most 50,000 sentences. Teach more with `langcrawl train`, and `relabel` with that model.");
    }

    public ReviewRecord withoutPending(Predicate<Answer> unwanted) {
        return new ReviewRecord(
                format, pending.stream().filter(unwanted.negate()).toList(), rounds, drawn);
    }

    public ReviewRecord withDrawn(Collection<String> ids) {
        return new ReviewRecord(format, pending, rounds, new TreeSet<>(Sets.union(drawn, Set.copyOf(ids))));
    }

    /** The pending answers become a round. */
    public ReviewRecord applying(Instant at) {
        List<Round> all = new ArrayList<>(rounds);
        all.add(new Round(at, pending, null));
        return new ReviewRecord(format, List.of(), all, Set.of());
    }

    public ReviewRecord undoing(int place, Instant at) {
        List<Round> all = new ArrayList<>(rounds);
        all.set(place, new Round(rounds.get(place).at, rounds.get(place).answers, at));
        return new ReviewRecord(format, pending, all, drawn);
    }

    /** With nothing of the pages that were taken down. */
    ReviewRecord without(UrlScopes forgotten) {
        UnaryOperator<List<Answer>> kept = answers -> answers.stream()
                .filter(answer -> Optional.ofNullable(answer.url())
                        .filter(forgotten::cover)
                        .isEmpty())
                .toList();
        return new ReviewRecord(
                format,
                kept.apply(pending),
                rounds.stream()
                        .map(round -> new Round(round.at, kept.apply(round.answers), round.undoneAt))
                        .toList(),
                drawn);
    }

    /** With another crawl's rounds and pending answers too. */
    ReviewRecord mergedWith(ReviewRecord other) {
        List<Round> all = Stream.concat(rounds.stream(), other.rounds.stream())
                .distinct()
                .sorted(Comparator.comparing(Round::at))
                .toList();
        return new ReviewRecord(format, pending, all, drawn).plus(other.pending);
    }

    /** The answers of the rounds that stand, oldest first. */
    public List<Answer> applied() {
        return rounds.stream()
                .filter(round -> round.undoneAt == null)
                .flatMap(round -> round.answers.stream())
                .toList();
    }

    public List<Correction> corrections() {
        return applied().stream()
                .map(answer -> new Correction(answer.text(), answer.language()))
                .toList();
    }
}
