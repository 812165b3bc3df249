package org.sentinelsim.file;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaTest {
    private static final JsonSchema SCHEMA =
            JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(Schema.json());

    static List<String> bundled() {
        return Bundled.names();
    }

    @Test
    void theCommittedSchemaIsCurrent() throws IOException {
        Generated.check("scenario.schema.json", committed -> Schema.json());
    }

    @ParameterizedTest
    @MethodSource("bundled")
    void itAcceptsABundledScenarioAsItStandsAndAsWeWriteIt(String name) {
        assertThat(SCHEMA.validate(Bundled.text(name), InputFormat.YAML)).isEmpty();
        assertThat(SCHEMA.validate(YamlWriter.write(Bundled.file(name).scenario()), InputFormat.YAML))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sentinel: {quorom: 2}",
                "sentinel: {down-after-milliseconds: 5s}",
                "network: {latency: 5}",
                "network: {latency: {lognormal: {median: 1ms}}}",
                "  r2: {role: replica, quorum: 2}",
                "  r2: {role: slave}",
                "timeline: [{at: 1s, kill: m1}]"
            })
    void itMarksASlip(String appended) {
        assertThat(SCHEMA.validate(ScenarioFileTest.BASE + appended, InputFormat.YAML))
                .isNotEmpty();
    }
}
