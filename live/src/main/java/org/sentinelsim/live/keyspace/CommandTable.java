package org.sentinelsim.live.keyspace;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.file.Resources;
import org.sentinelsim.live.resp.ErrorReply;
import org.sentinelsim.scenario.Engine;

/** The commands that a server or a sentinel of one release knows. */
public record CommandTable(Engine engine, boolean sentinel) {
    private static final Map<String, Signature> ALL = load();

    /** How much of an unknown command Redis quotes. */
    private static final int QUOTED = 128;

    private static Map<String, Signature> load() {
        Map<String, Signature> all = new LinkedHashMap<>();
        for (String line :
                Resources.text(CommandTable.class, "commands.txt").lines().toList()) {
            if (line.isEmpty() || line.startsWith("#")) continue;
            String[] cells = line.split(":", -1);
            String name = cells[0].strip();
            all.put(name, new Signature(name, words(cells[1]), Set.copyOf(words(cells[2]))));
        }
        return Collections.unmodifiableMap(all);
    }

    private static List<String> words(String cell) {
        return Pattern.compile(" ")
                .splitAsStream(cell)
                .filter(word -> !word.isEmpty())
                .toList();
    }

    /** A command that is known to be well formed. */
    public static Invocation call(String... words) {
        return new Invocation(requireNonNull(ALL.get(words[0])), List.of(words));
    }

    public List<Signature> signatures() {
        return ALL.values().stream().filter(this::has).toList();
    }

    private boolean has(Signature signature) {
        return signature.existsIn(engine)
                && (sentinel ? signature.is("sentinel") || signature.is("both") : !signature.is("sentinel"));
    }

    /** The command that these words begin with, on any process of any release. */
    public static @Nullable Signature lookUp(List<String> words) {
        String name = words.get(0).toLowerCase(Locale.ROOT);
        Signature signature = name.indexOf('|') < 0 ? ALL.get(name) : null;
        return signature != null || words.size() == 1
                ? signature
                : ALL.get(name + "|" + words.get(1).toLowerCase(Locale.ROOT));
    }

    /** Throws an {@link ErrorReply} if there is no such command, or it has the wrong number of words. */
    public Invocation find(List<String> words) {
        String name = words.get(0).toLowerCase(Locale.ROOT);
        Signature signature = lookUp(words);
        if (signature == null || !has(signature)) throw unknownPart(name, words);
        int arity = signature.arity();
        if (arity > 0 ? words.size() != arity : words.size() < -arity) throw ErrorReply.arity(signature.name());
        return new Invocation(signature, words);
    }

    private ErrorReply unknownPart(String name, List<String> words) {
        if (signatures().stream().noneMatch(known -> known.name().startsWith(name + "|"))) return unknown(words);
        if (words.size() == 1) return ErrorReply.arity(name);
        return new ErrorReply(
                "ERR unknown subcommand '" + cut(words.get(1)) + "'. Try " + name.toUpperCase(Locale.ROOT) + " HELP.");
    }

    public static ErrorReply unknown(List<String> words) {
        String arguments = words.stream()
                .skip(1)
                .limit(QUOTED)
                .map(word -> "'" + cut(word) + "' ")
                .collect(Collectors.joining());
        return new ErrorReply(
                "ERR unknown command '" + cut(words.get(0)) + "', with args beginning with: " + cut(arguments));
    }

    private static String cut(String text) {
        return text.substring(0, Math.min(text.length(), QUOTED)).split("\0", 2)[0];
    }
}
