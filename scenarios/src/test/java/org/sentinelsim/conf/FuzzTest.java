package org.sentinelsim.conf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sentinelsim.file.InputException;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.scenario.Scenario;

/** Whatever is done to good files, the import is a scenario that reads back, or a message. */
class FuzzTest {
    private static final Path SAMPLES = Path.of("../examples/conf");

    private static final List<String> WORDS = List.of(
            "",
            "\n",
            "\"",
            "'",
            "\\",
            "#",
            "\"\"",
            "0",
            "-1",
            "1",
            "65536",
            "99999999999999999999",
            "6379",
            "26379",
            "192.0.2.1",
            "192.0.2.2",
            "127.0.0.1",
            "::1",
            "999.1.1.1",
            "db.example",
            "*",
            "[",
            "{",
            "\u00e9",
            "\u2028",
            "\"\\x00\\n\"",
            "shop",
            "yes",
            "no one",
            "\nsave ",
            "\ninclude ",
            "\nuser ",
            "\nbind ",
            "\nreplicaof ",
            "\naclfile ",
            "\ntls-port 1\nport 0\n",
            "\nreplica-announce-ip ",
            "\nsentinel announce-ip ",
            "\nsentinel announce-port ",
            "\nsentinel resolve-hostnames yes\n",
            "\nsentinel monitor ",
            "\nsentinel monitor cart 192.0.2.2 6379 1\n",
            "\nclient-output-buffer-limit replica ",
            "\nrename-command CONFIG ");

    @Test
    void mutatedFilesAreImportedOrRefused(@TempDir Path path) throws IOException {
        List<String> samples = new ArrayList<>();
        try (Stream<Path> files = Files.walk(SAMPLES)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) samples.add(Files.readString(file));
        }
        Folder folder = new Folder(path);
        int imported = 0;
        int seeds = Integer.getInteger("fuzz", 600);
        for (int seed = 0; seed < seeds; seed++) {
            Random random = new Random(seed);
            for (int file = 0; file < 3; file++)
                folder.with(file + ".conf", mutated(samples.get(random.nextInt(samples.size())), random));
            try {
                Import result = folder.read();
                assertThat(readBack(result).nodes()).isEqualTo(result.scenario().nodes());
                imported++;
            } catch (InputException refusal) {
                assertThat(refusal).as("seed %d", seed).hasMessageStartingWith(path.toString());
            }
        }
        assertThat(imported).isBetween(seeds / 10, seeds * 9 / 10);
    }

    private static Scenario readBack(Import result) {
        return ScenarioFile.parse("the printed scenario", result.text()).scenario();
    }

    private static String mutated(String sample, Random random) {
        List<String> words =
                new ArrayList<>(List.of(sample.replace("\n", " \n ").split(" ", -1)));
        for (int edits = random.nextInt(3); edits > 0; edits--) {
            String word = random.nextBoolean()
                    ? WORDS.get(random.nextInt(WORDS.size()))
                    : words.get(random.nextInt(words.size()));
            words.set(random.nextInt(words.size()), random.nextInt(9) == 0 ? word + (char) random.nextInt(256) : word);
        }
        return String.join(" ", words);
    }
}
