package org.sentinelsim.conf;

import java.util.List;
import java.util.stream.Collectors;
import org.sentinelsim.diagnosis.Words;

/** Prose as YAML comments. */
public final class Comments {
    private Comments() {}

    /** Each paragraph, wrapped. Nothing in one, such as a line break in a file's name, can end the comment. */
    public static String of(List<String> paragraphs) {
        return paragraphs.stream()
                .map(paragraph -> Words.wrap("# ", "#   ", paragraph.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?")))
                .collect(Collectors.joining());
    }
}
