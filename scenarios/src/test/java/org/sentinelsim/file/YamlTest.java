package org.sentinelsim.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class YamlTest {
    @Provide
    Arbitrary<String> text() {
        return Arbitraries.oneOf(
                Arbitraries.of(
                        "", "null", "~", "no", "<<", "0123", "1e3", "0x1f", "12:30", "2001-01-01", "-", "---", "="),
                Arbitraries.strings()
                        .withChars(" \t\r\n\u0085\u2028\0:#-?,[]{}&*!|>'\"%@`\\01a.\u4e3b")
                        .ofMaxLength(8));
    }

    @Property(seed = "1", tries = 500)
    void whatIsWrittenReadsBack(@ForAll("text") String key, @ForAll("text") String value) {
        Map<String, Object> tree = Map.of("a", value, "b", Map.of(key, Map.of(key, List.of(value, List.of(value)))));
        Document read = YamlReader.read(YamlWriter.write(tree), (line, problem) -> new InputException(problem));
        assertThat(read.tree()).isEqualTo(tree);
    }

    @Property(seed = "1", tries = 500)
    void aDamagedFileIsReadOrRefusedWithALine(@ForAll @IntRange(max = 110) int at, @ForAll("text") String damage) {
        String text =
                new StringBuilder(ScenarioFileTest.BASE).insert(at, damage).toString();
        try {
            assertThat(ScenarioFile.parse("a.yaml", text).scenario().masters()).isNotEmpty();
        } catch (InputException e) {
            assertThat(e.getMessage()).matches("(?s)a\\.yaml:[1-9]\\d*: .+");
        }
    }

    @Example
    void aScenarioIsWrittenAsAPersonWould() {
        String text = """
                duration: 10s
                server:
                  save: ''
                  appendonly: yes
                nodes:
                  m1: {role: master}
                  r1: {role: replica, replica-priority: 10}
                timeline:
                  - {at: 1s, partition: [[m1], [r1]]}
                expect: [failovers=0]
                """;
        assertThat(YamlWriter.write(ScenarioFile.parse("a", text).scenario())).isEqualTo(text.replace("''", "\"\""));
    }
}
