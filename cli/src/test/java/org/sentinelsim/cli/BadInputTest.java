package org.sentinelsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            swep                                                        | the nearest is 'sweep'
            run                                                         | SCENARIO
            run missing.yaml                                            | missing.yaml: no such file
            run three-sentinels --sed 1                                 | the nearest is '--seed'
            run three-sentinels --seed x                                | --seed
            run three-sentinels --set sentinel.quorum=0                 | --set sentinel.quorum: must be 1 or greater
            run three-sentinels --set duration=9000h                    | must be at most
            run three-sentinels --set seed=1 server.requirepass=hunter2 | too many arguments
            sweep three-sentinels --vary sentinel.quorum                | a dotted path
            sweep three-sentinels --vary sentinel.quorum=1..3           | needs a step
            sweep three-sentinels --vary sentinel.quorum=2,0            | --vary sentinel.quorum: must be 1 or greater
            sweep three-sentinels --vary nodes.s9.quorum=1,2            | unknown node
            sweep three-sentinels --vary sentinel.quorum=1..99999999:1  | the limit
            sweep three-sentinels --runs 2000000000                     | the limit is 100000000
            sweep three-sentinels --runs 0                              | --runs must be 1 or more
            sweep three-sentinels --seed 9223372036854775807            | --seed
            sweep three-sentinels --threads 0                           | --threads must be
            sweep three-sentinels three-sentinels                       | given twice
            sweep three-sentinels --resume                              | no sweep to resume
            tune three-sentinels --goal p99(failover)<1s                | the nearest is 'failover_ms'
            tune three-sentinels --goal writes_lost=0                   | has no client
            tune three-sentinels --stall 5                              | --stall
            """)
    void itGetsOneLineAndStatus2AndWritesNothing(String command, String cause, @TempDir Path folder) {
        Cli result = Cli.run((Object[]) (command + " --out=" + folder).split(" ", -1));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).startsWith("sentinel-sim: ").contains(cause).hasLineCount(1);
        assertThat(result.err()).doesNotContain("hunter2");
        assertThat(result.out()).isEmpty();
        assertThat(folder).isEmptyDirectory();
    }
}
