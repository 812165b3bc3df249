package org.sentinelsim.compose;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.sentinelsim.conf.ConfLine;
import org.sentinelsim.kernel.Address;

/**
 * A server or a sentinel that a service starts.
 *
 * @param readOnly whether its config file is mounted so that it cannot be written
 */
record ComposeProcess(ComposeService service, boolean sentinel, List<ConfLine> lines, boolean readOnly) {
    /** The last line with a directive, which is named by a pattern and without the word {@code sentinel}. */
    Optional<ConfLine> line(String directive) {
        return lines.stream().filter(line -> is(line, directive)).reduce((earlier, later) -> later);
    }

    static boolean is(ConfLine line, String directive) {
        return line.hasClosedQuotes() && line.directive().matches(directive);
    }

    Optional<String> value(String directive) {
        return line(directive)
                .flatMap(line -> line.arguments().stream().reduce((earlier, later) -> later))
                .map(word -> word.toLowerCase(Locale.ROOT));
    }

    Optional<Integer> number(String directive) {
        return value(directive).filter(word -> word.matches("[1-9]\\d{0,4}")).map(Integer::parseInt);
    }

    int port() {
        return number("port").or(() -> number("tls-port")).orElse(sentinel ? 26_379 : 6379);
    }

    /** The server that a monitor or replicaof line names. */
    static Optional<Address> target(ConfLine line) {
        if (!is(line, "monitor|replicaof|slaveof")) return Optional.empty();
        List<String> words = line.arguments();
        int host = hostIndex(line);
        return words.size() > host + 1 && words.get(host + 1).matches("\\d{1,5}")
                ? Optional.of(
                        new Address(words.get(host).toLowerCase(Locale.ROOT), Integer.parseInt(words.get(host + 1))))
                : Optional.empty();
    }

    /** Among the arguments of such a line. */
    static int hostIndex(ConfLine line) {
        return is(line, "monitor") ? 2 : 0;
    }
}
