package org.sentinelsim.client;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.sentinelsim.directive.Retry;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kernel.Timer;

/**
 * Something that a client does, which takes time and may fail. A library is a composition of these.
 *
 * <p>The deadline ends the wait for a connection and the pause before a retry. As with Go's contexts, it does not end
 * the wait for a reply.
 */
@FunctionalInterface
interface Operation<T> {
    void run(long deadline, Consumer<T> done, Consumer<RequestError> failed);

    default void run(Consumer<T> done, Consumer<RequestError> failed) {
        run(Time.NEVER, done, failed);
    }

    static <T> Operation<T> of(T result) {
        return (deadline, done, failed) -> done.accept(result);
    }

    static <T> Operation<T> failing(RequestError error) {
        return (deadline, done, failed) -> failed.accept(error);
    }

    /** One that is chosen each time that it runs. */
    static <T> Operation<T> chosen(Supplier<Operation<T>> choice) {
        return (deadline, done, failed) -> choice.get().run(deadline, done, failed);
    }

    default <R> Operation<R> then(Function<T, Operation<R>> next) {
        return (deadline, done, failed) ->
                run(deadline, result -> next.apply(result).run(deadline, done, failed), failed);
    }

    default Operation<T> orElse(Function<RequestError, Operation<T>> other) {
        return (deadline, done, failed) ->
                run(deadline, done, error -> other.apply(error).run(deadline, done, failed));
    }

    default Operation<T> onSuccess(Consumer<T> effect) {
        return (deadline, done, failed) -> run(deadline, effect.andThen(done), failed);
    }

    default Operation<T> onFailure(Consumer<RequestError> effect) {
        return (deadline, done, failed) -> run(deadline, done, effect.andThen(failed));
    }

    /** Runs after a pause, or at the deadline if that comes first. */
    default Operation<T> after(Client client, long pause) {
        return (deadline, done, failed) -> new Timer(client, () -> run(deadline, done, failed))
                .set(Math.max(0, Math.min(pause, deadline - client.now())));
    }

    default Operation<T> within(Client client, long limit) {
        return (deadline, done, failed) -> run(Math.min(deadline, client.now() + limit), done, failed);
    }

    /** Tries again after each error that is {@code worthIt}. It ends with the last error. */
    default Operation<T> retried(Client client, Retry retry, Predicate<RequestError> worthIt) {
        return retry.retries() == 0 ? this : retried(client, retry, worthIt, 1);
    }

    private Operation<T> retried(Client client, Retry retry, Predicate<RequestError> worthIt, int attempt) {
        return (deadline, done, failed) -> run(deadline, done, error -> {
            if (!retry.goesOnAfter(attempt) || !worthIt.test(error)) {
                failed.accept(error);
                return;
            }
            // Even a retry without a pause takes some time.
            long pause = Math.max(Time.MS, retry.backoff().pause(attempt, client.rng()));
            Operation<T> next =
                    client.now() + pause < deadline ? retried(client, retry, worthIt, attempt + 1) : failing(error);
            next.after(client, pause).run(deadline, done, failed);
        });
    }
}
