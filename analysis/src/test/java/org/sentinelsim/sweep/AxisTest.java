package org.sentinelsim.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sentinelsim.file.InputException;

class AxisTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1, 2 ,3 | 1;2;3",
                "10000..10120:50 | 10000;10050;10100",
                "0.1..0.3:0.1 | 0.1;0.2;0.3",
                "0..1s:500ms | 0ms;500ms;1000ms",
                "1mb..2mb:512kb | 1024kb;1536kb;2048kb",
                "0%..2%:1% | 0%;1%;2%",
                "-1s..1s:1s,1h | -1s;0s;1s;1h",
                "1ms,{uniform: {min: 1ms, max: 2ms}} | 1ms;{uniform: {min: 1ms, max: 2ms}}",
                "x,\"a,b\" | x;\"a,b\""
            })
    void valuesAreListsAndRanges(String typed, String labels) {
        assertThat(Axis.parse("a.b=" + typed).labels()).containsExactly(labels.split(";", -1));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a.b | takes a dotted path",
                "a.b= | a value is missing",
                "a.b=1,,2 | a value is missing",
                "a.b=1,1 | given twice",
                "a.b=1..5 | needs a step",
                "a.b=1..5:0 | above 0",
                "a.b=5..1:1 | must rise",
                "a.b=1..x:1 | not a range",
                "a.b=1s..5s:100 | units do not match",
                "a.b=1..999999999999999:1 | more than 10000"
            })
    void aBrokenOneIsRefused(String typed, String cause) {
        assertThatThrownBy(() -> Axis.parse(typed))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("--vary")
                .hasMessageContaining(cause);
    }

    @Test
    void amountsLieOnOneScale() {
        Axis axis = Axis.parse("a=500ms,2s");
        assertThat(axis.positions()).containsExactly(0.5, 2.0);
        assertThat(axis.unit()).isEqualTo("s");
        assertThat(Axis.parse("a=1,yes").positions()).isEmpty();
    }

    @Test
    void passwordsAreToldApartButNotShown() {
        assertThat(Axis.parse("sentinel.auth-pass=hunter2,other").labels()).containsExactly("hidden-1", "hidden-2");
    }
}
