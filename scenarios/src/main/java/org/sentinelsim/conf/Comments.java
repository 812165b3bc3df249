package org.sentinelsim.conf;

import java.util.List;
import java.util.regex.Pattern;

/** Prose as YAML comments. */
public final class Comments {
    private static final Pattern FULL_LINE = Pattern.compile("(.{1,114}|\\S+)(?: +|$)");

    private Comments() {}

    /** Each paragraph, wrapped. Nothing in one, such as a line break in a file's name, can end the comment. */
    public static String of(List<String> paragraphs) {
        StringBuilder text = new StringBuilder();
        for (String paragraph : paragraphs) {
            List<String> lines = FULL_LINE
                    .matcher(paragraph.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?"))
                    .results()
                    .map(line -> line.group(1))
                    .toList();
            text.append("# ").append(String.join("\n#   ", lines)).append('\n');
        }
        return text.toString();
    }
}
