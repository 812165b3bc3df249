package org.sentinelsim.reader;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Rng;
import org.sentinelsim.kinds.Kinds;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.Values;

/**
 * Replaces every password in a scenario's tree by a token ({@code secret-1}; equal ones get the same) before anything
 * else sees it. The secret names of renamed commands count as passwords. Tokens stay as they are.
 */
public final class Secrets {
    private static final String TOKEN = "secret-\\d{1,9}";
    private static final String RENAME = "rename-command";

    /** By a hash of the secret, so that a real client can log in though no password is kept. */
    private final Map<Long, String> tokens = new HashMap<>();

    private final Set<String> taken = new HashSet<>();
    private int last;

    /** @param earlier those of the scenario that this one is an edit of */
    Secrets(@Nullable Secrets earlier) {
        if (earlier == null) return;
        tokens.putAll(earlier.tokens);
        taken.addAll(earlier.taken);
        taken.addAll(tokens.values());
    }

    /** An unmodifiable copy of the tree, without its secrets. */
    public static Map<String, Object> hide(Map<?, ?> tree) {
        return new Secrets(null).hideIn(tree);
    }

    Map<String, Object> hideIn(Map<?, ?> tree) {
        map(tree, List.of(), secret -> {
            if (secret.matches(TOKEN)) taken.add(secret);
            return secret;
        });
        return map(tree, List.of(), this::token);
    }

    String tokenOf(String secret) {
        return tokens.getOrDefault(hash(secret), secret);
    }

    private static long hash(String secret) {
        return Rng.of(0, secret).nextLong();
    }

    /** Whether values under this key are, or may contain, secrets. */
    public static boolean mayHoldSecret(String key) {
        return isPassword(key) || List.of("user", "command", RENAME).contains(key.toLowerCase(Locale.ROOT));
    }

    private static boolean isPassword(String key) {
        for (Table table : Kinds.SECTIONS.values()) {
            Directive<?> directive = table.find(key);
            if (directive != null && directive.type().shape() == ValueType.Shape.SECRET) return true;
        }
        return false;
    }

    private String token(String secret) {
        if (secret.isEmpty() || secret.matches(TOKEN)) return secret;
        return tokens.computeIfAbsent(hash(secret), unseen -> {
            do last++;
            while (taken.contains("secret-" + last));
            return "secret-" + last;
        });
    }

    private Map<String, Object> map(Map<?, ?> map, List<String> path, UnaryOperator<String> hide) {
        Map<String, Object> copy = new LinkedHashMap<>();
        map.forEach((key, value) -> {
            List<String> longer = new ArrayList<>(path);
            longer.add(String.valueOf(key));
            copy.put(String.valueOf(key), copy(value, longer, 0, hide));
        });
        return Collections.unmodifiableMap(copy);
    }

    private @Nullable Object copy(@Nullable Object value, List<String> path, int lists, UnaryOperator<String> hide) {
        if (path.size() + lists > Limits.NESTING) {
            throw new ScenarioException(path.subList(0, 1), "is nested more than " + Limits.NESTING + " levels deep");
        }
        if (value instanceof Map<?, ?> map) return map(map, path, hide);
        if (value instanceof List<?> list) {
            List<@Nullable Object> items = new ArrayList<>();
            for (Object item : list) items.add(copy(item, path, lists + 1, hide));
            return Collections.unmodifiableList(items);
        }
        if (value == null) return null;
        String key = path.get(path.size() - 1);
        if (isPassword(key)) return hide.apply(value.toString());
        if (path.size() > 1 && path.get(path.size() - 2).equalsIgnoreCase(RENAME))
            return rename(key, value.toString(), hide);
        if (key.equalsIgnoreCase("user") || key.equalsIgnoreCase("command")) return words(value.toString(), hide);
        return value;
    }

    private static String rename(String command, String name, UnaryOperator<String> hide) {
        return name.equalsIgnoreCase(command) ? name : hide.apply(name.toLowerCase(Locale.ROOT));
    }

    /** In an ACL line or a command, a secret follows an ACL sign or the name of an option that takes one. */
    private static String words(String line, UnaryOperator<String> hide) {
        List<String> words = Values.words(line);
        List<String> hidden = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            if (i > 0 && isPassword(words.get(i - 1))) {
                word = hide.apply(word);
            } else if (i > 1 && words.get(i - 2).equalsIgnoreCase(RENAME)) {
                word = rename(words.get(i - 1), word, hide);
            } else if (word.matches("(?s)[><#!].+")) {
                word = word.charAt(0) + hide.apply(word.substring(1));
            }
            hidden.add(word.matches("\\S+") ? word : '"' + word + '"');
        }
        return String.join(" ", hidden);
    }
}
