package org.langcrawl.store;

import com.google.common.collect.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.langcrawl.filters.url.UrlScope;

/** An order in the inbox, addressed to one of the {@link Slots}. */
public record Mail(String id, int slot, long sentAt, Order order) {
    private static final int OFFERS_PER_MAIL = 1000;

    public static Mail to(String site, Order order, long now) {
        return new Mail(UUID.randomUUID().toString(), Slots.of(site), now, order);
    }

    /** A domain's subdomains may be spread over the slots, so that order goes to one slot of every possible task. */
    public static List<Mail> of(Order.Forget order, long now) {
        return order.scope().kind() == UrlScope.Kind.DOMAIN
                ? IntStream.range(0, Slots.MAX_TASKS)
                        .mapToObj(slot -> new Mail(UUID.randomUUID().toString(), slot, now, order))
                        .toList()
                : List.of(to(order.scope().site(), order, now));
    }

    /** Packs offers into mail for their sites' slots. */
    public static List<Mail> of(List<Order.Offer> offers, long now) {
        return offers.stream()
                .collect(Collectors.groupingBy(
                        offer -> Slots.of(offer.url().url().site()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(slot -> Lists.partition(slot, OFFERS_PER_MAIL).stream())
                .map(part -> to(part.get(0).url().url().site(), new Order.Offers(List.copyOf(part)), now))
                .toList();
    }
}
