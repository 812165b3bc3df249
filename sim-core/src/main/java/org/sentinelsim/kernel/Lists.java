package org.sentinelsim.kernel;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The look-ups in a list that Java 17 has no call for. */
public final class Lists {
    private Lists() {}

    /** Of a list that is not empty. */
    public static <T> T last(List<T> items) {
        return items.get(items.size() - 1);
    }

    public static <T> @Nullable T lastOrNull(List<T> items) {
        return items.isEmpty() ? null : last(items);
    }

    /** The first item that passes a test. */
    public static <T> @Nullable T find(Iterable<T> items, Predicate<? super T> test) {
        for (T item : items) {
            if (test.test(item)) return item;
        }
        return null;
    }

    public static <T> @Nullable T findLast(List<T> items, Predicate<? super T> test) {
        for (int i = items.size() - 1; i >= 0; i--) {
            if (test.test(items.get(i))) return items.get(i);
        }
        return null;
    }

    public static <T> List<T> instancesOf(List<?> items, Class<T> kind) {
        List<T> found = new ArrayList<>();
        for (Object item : items) {
            if (kind.isInstance(item)) found.add(kind.cast(item));
        }
        return found;
    }

    /** The groups are in the order of their first items. */
    public static <T, K> Map<K, List<T>> groupBy(Iterable<T> items, Function<? super T, K> key) {
        Map<K, List<T>> groups = new LinkedHashMap<>();
        for (T item : items)
            groups.computeIfAbsent(key.apply(item), unseen -> new ArrayList<>()).add(item);
        return groups;
    }
}
