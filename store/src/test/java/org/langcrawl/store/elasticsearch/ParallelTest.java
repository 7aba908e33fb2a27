package org.langcrawl.store.elasticsearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.langcrawl.common.BadInputException;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ParallelTest {
    @Test
    void resultsKeepTheirOrderWhenALaterPartEndsFirst() {
        CountDownLatch second = new CountDownLatch(1);

        List<Integer> results = Parallel.map(List.of(1, 2), part -> {
            if (part == 1) {
                Uninterruptibles.awaitUninterruptibly(second);
            }
            second.countDown();
            return 10 * part;
        });

        assertThat(results).containsExactly(10, 20);
    }

    @Test
    void theCallerDoesTheWorkWhenNoThreadCanBeStarted() {
        ThreadFactory none = work -> {
            throw new OutOfMemoryError("unable to create native thread");
        };

        assertThat(Parallel.map(List.of(1, 2), 2, none, part -> 10 * part)).containsExactly(10, 20);
    }

    @Test
    void aFailureIsThrownAsItIsOnceTheOtherPartsHaveStopped() {
        CountDownLatch started = new CountDownLatch(1);
        AtomicBoolean stopped = new AtomicBoolean();
        BadInputException failure = new BadInputException("refused");

        assertThatThrownBy(() -> Parallel.map(List.of(1, 2), part -> {
                    if (part == 2) {
                        Uninterruptibles.awaitUninterruptibly(started);
                        throw failure;
                    }
                    started.countDown();
                    try {
                        new CountDownLatch(1).await();
                    } catch (InterruptedException expected) {
                        stopped.set(true);
                    }
                    return part;
                }))
                .isSameAs(failure);
        assertThat(stopped).isTrue();
    }
}
