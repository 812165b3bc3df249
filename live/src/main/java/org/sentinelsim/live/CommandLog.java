package org.sentinelsim.live;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.data.Dataset;
import org.sentinelsim.fact.Exchange;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.live.frontend.Response;
import org.sentinelsim.live.frontend.RunContext;
import org.sentinelsim.live.keyspace.CommandTable;
import org.sentinelsim.live.keyspace.Signature;
import org.sentinelsim.live.resp.Resp;
import org.sentinelsim.server.ServerNode;
import org.sentinelsim.world.World;

/** What the applications sent and got, shortened, and without anything that may be a password. */
final class CommandLog {
    private static final int LONGEST_WORD = 48;
    private static final int LONGEST_LINE = 160;
    private static final String HIDDEN = "(hidden)";
    private static final Set<String> RUN_OTHERS = Set.of("exec", "eval", "evalsha");
    private static final Set<String> MAY_HOLD_SECRETS =
            Set.of("auth", "config|set", "acl|setuser", "sentinel|set", "sentinel|config");

    private final World world;
    private final RunContext context;
    private final List<Entry> entries = new ArrayList<>();

    static final class Entry {
        final long sentAt;
        final String server;

        private final String application;
        private final @Nullable Signature signature;
        private final String command;
        private long answeredAt = Time.NEVER;
        private String reply = "";
        private boolean failed;
        private @Nullable Dataset wrote;

        private Entry(long sentAt, String application, String server, @Nullable Signature signature, String command) {
            this.sentAt = sentAt;
            this.application = application;
            this.server = server;
            this.signature = signature;
            this.command = command;
        }

        String name() {
            return command.split(" ", 2)[0];
        }

        /** Whether it may write, and is not meant to wait. */
        boolean writesAtOnce() {
            return signature != null
                    && !signature.is("@blocking")
                    && (signature.writes() || RUN_OTHERS.contains(signature.name()));
        }
    }

    CommandLog(World world, RunContext context) {
        this.world = world;
        this.context = context;
    }

    int size() {
        return entries.size();
    }

    Entry sent(String application, String server, List<String> words) {
        Signature signature = CommandTable.lookUp(words);
        Entry entry = new Entry(world.now(), application, server, signature, line(signature, words));
        entries.add(entry);
        return entry;
    }

    private String line(@Nullable Signature signature, List<String> words) {
        // What is unknown may be the secret name of a command, or one like MIGRATE that takes a password.
        if (signature == null) {
            String name = words.get(0).toLowerCase(Locale.ROOT);
            return (context.tokenOf(name).equals(name) ? quoted(name.toUpperCase(Locale.ROOT)) : HIDDEN)
                    + (words.size() > 1 ? " ..." : "");
        }
        StringBuilder line =
                new StringBuilder(signature.name().replace('|', ' ').toUpperCase(Locale.ROOT));
        if (MAY_HOLD_SECRETS.contains(signature.name()) || (signature.name().equals("hello") && words.size() > 2))
            return line + " " + HIDDEN;
        for (int i = signature.nameLength(); i < words.size() && line.length() <= LONGEST_LINE; i++)
            line.append(' ').append(quoted(words.get(i)));
        return cut(line);
    }

    void answered(Entry entry, Response response) {
        entry.answeredAt = world.now();
        entry.failed = response.value().isError();
        entry.wrote = response.wrote();
        StringBuilder reply = new StringBuilder();
        describe(response.value(), reply);
        boolean quotesSecrets = entry.failed && (entry.signature == null || entry.command.endsWith(HIDDEN));
        entry.reply = quotesSecrets ? reply.toString().replaceFirst(" '.*", "") : cut(reply);
    }

    private static void describe(Resp value, StringBuilder text) {
        switch (value.type()) {
            case STATUS, ERROR, INTEGER, DOUBLE -> text.append(printable(value.text()));
            case BULK, VERBATIM ->
                text.append('"').append(shortened(value.text())).append('"');
            case NIL, NIL_ARRAY -> text.append("(nil)");
            case ARRAY, SET, PUSH, MAP, PAIRS, SERIES -> {
                text.append('[');
                for (int i = 0; i < value.items().size() && text.length() <= LONGEST_LINE; i++)
                    describe(value.items().get(i), text.append(i == 0 ? "" : ", "));
                text.append(']');
            }
        }
    }

    private static String quoted(String word) {
        String text = shortened(word);
        return word.isEmpty() || text.contains(" ") ? '"' + text + '"' : text;
    }

    private static String shortened(String bytes) {
        return bytes.length() > LONGEST_WORD ? printable(bytes.substring(0, LONGEST_WORD)) + "..." : printable(bytes);
    }

    private static String printable(String bytes) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < bytes.length(); i++) {
            char c = bytes.charAt(i);
            if (c >= ' ' && c <= '~') text.append(c);
            else text.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
        }
        return text.toString();
    }

    private static String cut(StringBuilder text) {
        return text.length() > LONGEST_LINE ? text.substring(0, LONGEST_LINE) + "..." : text.toString();
    }

    /** A write is lost if the server that is its master now does not hold it. */
    List<Exchange> exchanges() {
        return entries.stream()
                .map(entry -> new Exchange(
                        Time.toDuration(entry.sentAt),
                        entry.answeredAt == Time.NEVER ? null : Time.toDuration(entry.answeredAt),
                        entry.application,
                        entry.server,
                        entry.command,
                        entry.reply,
                        entry.failed,
                        entry.wrote != null && !masterOf(entry).data().contains(entry.wrote)))
                .toList();
    }

    private ServerNode masterOf(Entry entry) {
        boolean direct = world.scenario.node(entry.server) != null
                && world.scenario.requireNode(entry.server).role().isServer();
        return world.currentMaster(world.scenario
                .requireNode(direct ? entry.server : entry.application)
                .masterName());
    }
}
