package org.sentinelsim.conf;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.Nearest;

/**
 * What a refused line was evidently meant to be.
 *
 * @param advice repeats no value of the line
 */
record Correction(ConfLine line, String advice) {
    private static final int MOST_SLIPS = 2;

    /** The likely ones, to be tried in order. */
    static List<Correction> of(ConfLine line, Engine engine) {
        List<Correction> corrections = new ArrayList<>();
        BiConsumer<String, String> offer = (bytes, advice) -> {
            if (!bytes.equals(line.bytes())) corrections.add(new Correction(line.with(bytes), advice));
        };
        String text = line.bytes();
        offer.accept(
                text.replaceFirst("(?s)\\s+#(?!\\p{XDigit}{64}).*", ""),
                "Move the comment to a line of its own; Redis takes '#' for a comment only at the start of a line.");
        offer.accept(
                text.replaceFirst("\\s*[=:]\\s+|=", " "),
                "Write a space between the directive and its value, with no '=' or ':'.");
        if (line.keyword().equals("bind"))
            offer.accept(text.replace(',', ' '), "Separate the addresses with spaces, not commas.");
        offer.accept(
                text.replaceFirst("(?i)\\s(true|on)$", " yes").replaceFirst("(?i)\\s(false|off)$", " no"),
                "Write 'yes' or 'no' as its value.");
        if (line.keyword().equals("sentinel")) {
            near(line.statement(), SentinelFile.statements())
                    .ifPresent(name -> offer.accept(
                            text.replaceFirst("(\\S+\\s+)\\S+", "$1" + name),
                            "Write '" + name + "' after 'sentinel'."));
            if (line.statement().equals("monitor"))
                offer.accept(text.replaceFirst("\\s+(0|-\\d+)$", " 2"), "Give it a quorum of 2.");
        } else {
            List<String> names = new ArrayList<>(Catalog.names(engine));
            names.add("sentinel");
            near(line.keyword(), names)
                    .ifPresent(name ->
                            offer.accept(text.replaceFirst("\\S+", name), "Write '" + name + "' as its first word."));
            offer.accept("sentinel " + text, "Write 'sentinel' in front of it.");
        }
        return corrections;
    }

    /** The name that a word is a slip of the hand for. */
    static Optional<String> near(String word, Collection<String> names) {
        if (word.length() < 4 || word.length() > 60) return Optional.empty();
        String dashed = word.replace('_', '-');
        return names.stream()
                .min(Comparator.comparingInt(name -> Nearest.slips(dashed, name)))
                .filter(name -> Nearest.slips(dashed, name) <= MOST_SLIPS);
    }
}
