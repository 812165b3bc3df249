package org.sentinelsim.agreement;

import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.ParameterizedTest;
import java.util.stream.Stream;
import static org.assertj.core.api.Assertions.assertThat;
import java.io.IOException;

/** The simulation against real trials of generated timelines. It needs no server, only more time. */
class GeneratedAgreementIT {
    static Stream<String> recordings() throws IOException {
        return Fidelity.names().stream().filter(Fidelity::isGenerated);
    }

    @ParameterizedTest
    @MethodSource("recordings")
    void agreesWith(String recording) throws IOException {
        assertThat(Fidelity.compare(recording).objections()).isEmpty();
    }
}
