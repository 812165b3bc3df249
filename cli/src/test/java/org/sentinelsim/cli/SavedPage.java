package org.sentinelsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.sentinelsim.diagnosis.Phase;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.diagnosis.words.PhaseWords;
import org.sentinelsim.reports.chart.Numbers;
import org.sentinelsim.stats.Figures;

/** Compares a saved page's pictures, tiles and tables with the JSON that the same command gave. */
record SavedPage(String html, JsonNode json) {
    static SavedPage of(Path out, Object... command) throws IOException {
        List<Object> args = new ArrayList<>(List.of(command));
        args.addAll(List.of("--json", "--out", out));
        Cli result = Cli.run(args.toArray());
        assertThat(result.status()).as(result.err()).isZero();
        return new SavedPage(Files.readString(out.resolve("report.html")), new ObjectMapper().readTree(result.out()));
    }

    private static List<String> all(String regex, String text) {
        return Pattern.compile(regex, Pattern.DOTALL)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static List<String> textsOf(String chart, String part) {
        return all("(<figure id=\"chart-(?:incident-\\d+-)?" + chart + "\".*?</svg)", part).stream()
                .flatMap(svg -> all(">([^<>]+)</text", svg).stream())
                .toList();
    }

    String tile(String label) {
        return String.join(" and ", all("<dt>" + label + "</dt><dd>(.*?)<small>", html));
    }

    void checkRun() {
        JsonNode metrics = json.get("metrics");
        checkAccount(html, metrics, json.get("diagnosis"));
        if (metrics.hasNonNull("reads_refused"))
            assertThat(tile("Reads refused"))
                    .isEqualTo(Numbers.plain(metrics.get("reads_refused").asDouble()));
        if (!metrics.hasNonNull("writes_lost") || json.has("masters")) return;
        String lost = Numbers.plain(metrics.get("writes_lost").asDouble());
        assertThat(textsOf("writes", html)).contains("acknowledged, then lost: " + lost);
        if (!lost.equals("0")) {
            assertThat(tile("Writes lost")).isEqualTo(lost);
            assertThat(tile("Cause")).isNotEqualTo("none");
        }
    }

    void checkLogs() {
        for (String account : all("(<article .*?</article>)", html)) {
            String master = all("<h2 class=\"incident\">Incident \\d+: (.*?)</h2>", account).stream()
                    .findFirst()
                    .orElse(null);
            List<JsonNode> matching = new ArrayList<>();
            for (JsonNode incident : json.get("incidents")) {
                boolean same =
                        master == null || master.equals(incident.get("master").asText());
                if (same
                        && account.contains(
                                "class=\"when\">" + incident.get("start").asText())) matching.add(incident);
            }
            assertThat(matching).hasSize(1);
            checkAccount(
                    account, matching.get(0).get("metrics"), matching.get(0).get("diagnosis"));
            for (JsonNode claim : matching.get(0).findParents("lines")) {
                String line = claim.at("/lines/0").asText();
                assertThat(account).contains(Path.of(line).getFileName() + "\">");
            }
        }
        for (String link : all("<a href=\"#([^\"]+)\"", html)) assertThat(html).contains(" id=\"" + link + "\"");
        for (JsonNode problem : json.get("problems")) {
            assertThat(html).contains("Problem: " + problem.get("code").asText());
            problem.get("lines")
                    .forEach(line ->
                            assertThat(html).contains(Path.of(line.asText()).getFileName() + "</small>"));
        }
    }

    private static void checkAccount(String part, JsonNode metrics, JsonNode diagnosis) {
        Map<String, Long> phases = new HashMap<>();
        diagnosis
                .get("phases")
                .forEach(phase -> phases.merge(
                        title(phase.get("phase").asText()), phase.get("ms").asLong(), Long::sum));
        List<String> bar = textsOf("phases", part);
        if (!bar.isEmpty()) phases.forEach((name, ms) -> assertThat(bar).contains(name + " " + Words.millis(ms)));
        for (String shown : all("<dt>(?:False f|F)ailover</dt><dd>(.*?)<small>", part)) {
            long began = diagnosis.at("/phases/0/from_ms").asLong();
            if (metrics.hasNonNull("failover_ms"))
                assertThat(shown)
                        .isEqualTo(Words.millis(metrics.get("failover_ms").asLong() - began));
            else if (metrics.get("failovers").asInt() > 0) assertThat(shown).matches("within .*|not timed");
            else assertThat(shown).matches("within .*|none needed|never|not within this run|not in these logs");
        }
        for (JsonNode election : diagnosis.get("elections")) {
            List<String> diagram = textsOf("election-" + election.get("epoch"), part);
            if (diagram.isEmpty()) continue;
            assertThat(diagram.stream().filter(text -> text.startsWith("votes for ")))
                    .hasSize(election.get("votes").size());
            assertThat(diagram.stream().anyMatch(text -> text.contains("elected after")))
                    .isEqualTo(election.hasNonNull("winner"));
            if (election.hasNonNull("winner"))
                assertThat(part).contains("✓ " + election.get("winner").asText() + " elected");
        }
    }

    private static String title(String phase) {
        return PhaseWords.title(
                Phase.Kind.valueOf(phase.toUpperCase(Locale.ROOT).replace('-', '_')));
    }

    /** Of a sweep with one cell. */
    void checkSweep() {
        JsonNode cell = json.at("/cells/0");
        String table = all("(<section id=\"cells\">.*?</table>)", html).get(0);
        List<String> head = all("<button type=\"button\">(.*?)</button>", table);
        List<String> row = all("<td[^>]*>([^<]*)", table);
        Map.of(
                        "a split vote", "split_vote",
                        "a false failover", "false_failover",
                        "a failover that never comes", "failover_never",
                        "no failover within the run", "failover_not_within_this_run",
                        "no need of a failover", "failover_none_needed")
                .forEach((words, key) -> {
                    int column = head.indexOf("Runs with " + words);
                    double rate = cell.get(key + "_rate").asDouble();
                    if (column >= 0) assertThat(row.get(column)).isEqualTo(Figures.percent(rate));
                    else if (head.contains("Failover time, median"))
                        assertThat(rate).isZero();
                });
        JsonNode slowest = cell.get("needed_failover_ms_max");
        if (!slowest.isNull())
            assertThat(row.get(head.indexOf("Failover time, maximum"))).isEqualTo(Words.millis(slowest.asLong()));
        List<String> curve = textsOf("cumulative-failover_ms", html);
        if (!curve.isEmpty())
            assertThat(curve.contains("all runs"))
                    .isEqualTo(cell.get("no_failover_rate").asDouble() == 0);
    }
}
