package org.sentinelsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheScaleIT {
    /** The heap is half of the 256 MB that the whole process may take. */
    @Test
    void sixMillionReadsOfAMillionKeysFitInASmallHeap(@TempDir Path folder) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "run",
                "cache-failover",
                "--json",
                "--out",
                folder.toString()));
        for (String edit : List.of("duration=60s", "cache.reads-per-second=100000", "cache.keys=1000000"))
            command.addAll(List.of("--set", edit));
        Process java = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(java.waitFor()).as(output).isZero();
        assertThat(output).containsPattern("\"cache_reads\" ?: (599|600)\\d{4},");
    }
}
