package org.sentinelsim.conf;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sentinelsim.catalog.Release;

/** The names of the directives of all versions. */
final class KnownDirectives {
    private static final Set<String> ALL = Stream.concat(
                    Release.allDirectives().stream(), SentinelFile.statements().stream())
            .collect(Collectors.toUnmodifiableSet());
    private static final Set<String> PARTS =
            ALL.stream().flatMap(name -> Stream.of(name.split("-", -1))).collect(Collectors.toUnmodifiableSet());

    private KnownDirectives() {}

    /** Whether a word is a directive, a slip of the hand for one, or built like one and followed by a value. */
    static boolean isDirective(String word, boolean hasValue) {
        boolean alike = hasValue
                && word.matches("[a-z]+([-_][a-z]+)+")
                && Stream.of(word.split("[-_]", -1)).anyMatch(PARTS::contains);
        return ALL.contains(word) || alike || Correction.near(word, ALL).isPresent();
    }
}
