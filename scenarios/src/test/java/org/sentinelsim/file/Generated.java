package org.sentinelsim.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** Keeps a file under {@code docs/} in step with the code. {@code -Dregenerate} rewrites it. */
final class Generated {
    private Generated() {}

    static void check(String name, UnaryOperator<String> update) throws IOException {
        Path file = Path.of("..", "docs", name);
        String current = update.apply(Files.readString(file));
        if (System.getProperty("regenerate") != null) Files.writeString(file, current);
        assertThat(file).as("run mvn test -pl scenarios -am -Dregenerate").hasContent(current);
    }
}
