package org.sentinelsim.manifest;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.conf.ConfLine;
import org.sentinelsim.conf.EmbeddedConfigs;
import org.sentinelsim.container.ServerCommand;
import org.sentinelsim.file.YamlValue;

/** Finds the settings of pods whose start scripts are of no known chart. What the scripts decide is assumed, and said to be. */
record HandWrittenPods(PodOwner set, Map<String, YamlValue> files, PodDraft draft) {
    /** The lines of sentinel.conf that can be told in the midst of a script. */
    private static final Pattern SENTINELS_LINE = Pattern.compile(
            "sentinel (?:monitor \\S+ \\S+ \\S+ [\\w${}]+"
                    + "|(?:down-after-milliseconds|failover-timeout|parallel-syncs) \\S+ [\\w${}]+|(?:resolve|announce)-hostnames yes)");

    void read(YamlValue server, YamlValue sentinel) {
        List<YamlValue> scripts = set.containers().stream()
                .flatMap(container -> set.scripts(container, files).stream())
                .distinct()
                .toList();
        if (scripts.isEmpty())
            throw server.fail(
                    "no script tells these pods which of them is the master, and how the image decides that is not known");
        readConfig(server, false, draft.server);
        readConfig(sentinel, true, draft.sentinel);
        scripts.forEach(this::readSentinelLines);
        List<ConfLine> lines = withoutAddress(draft.sentinel);
        draft.sentinel.clear();
        draft.sentinel.addAll(lines);
        if (lines.stream().noneMatch(line -> line.statement().equals("monitor")))
            throw sentinel.fail("no 'sentinel monitor' line for this container is in its ConfigMaps or scripts");
        assumeStart(scripts);
        // A script fills these in for each pod.
        draft.server.removeIf(line -> line.keyword().endsWith("announce-ip"));
        draft.sentinel.removeIf(line -> line.statement().equals("announce-ip"));
    }

    /** A script may copy the file elsewhere first, so it is looked for by its name alone. */
    private void readConfig(YamlValue container, boolean ofSentinel, List<ConfLine> into) {
        Optional<ServerCommand> command = ServerCommand.of(PodOwner.command(container), container.get("args"));
        String named =
                command.map(found -> found.file().replaceFirst(".*/", "")).orElse("");
        List<YamlValue> fitting = files.entrySet().stream()
                .filter(file -> file.getKey().endsWith(".conf"))
                .sorted(Comparator.comparing(file -> !file.getKey().equals(named)))
                .map(Map.Entry::getValue)
                .filter(text -> PodOwner.isSentinels(EmbeddedConfigs.lines(text)) == ofSentinel)
                .toList();
        if (!fitting.isEmpty()) into.addAll(EmbeddedConfigs.lines(fitting.get(0)));
        if (fitting.size() > 1)
            draft.configs.assume(
                    Topic.SERVER_SETTINGS, "every pod has the settings at " + EmbeddedConfigs.place(fitting.get(0)));
        command.ifPresent(found -> into.addAll(found.options()));
        if (!ofSentinel
                && fitting.isEmpty()
                && command.filter(found -> found.file().isEmpty()).isEmpty())
            draft.configs.assume(
                    Topic.SERVER_SETTINGS, "the servers have Redis's defaults, since only a script sets them up");
    }

    private void readSentinelLines(YamlValue script) {
        for (YamlValue.Line line : script.lines()) {
            if (line.text().strip().startsWith("#")) continue;
            SENTINELS_LINE
                    .matcher(line.text())
                    .results()
                    .forEach(found ->
                            draft.sentinel.add(ConfLine.of(script.file(), line.number(), filled(found.group()))));
        }
    }

    /** With the variables to which a container gives a plain value. */
    private String filled(String line) {
        String text = line;
        for (YamlValue container : set.containers()) {
            for (YamlValue variable : container.get("env").items()) {
                String name = Pattern.quote(variable.get("name").text());
                String value = variable.get("value").text();
                if (value.matches("[\\w.-]+") && !name.matches("(?i).*(pass|auth|secret).*"))
                    text = text.replaceAll("\\$(\\{" + name + "}|" + name + "\\b)", value);
            }
        }
        return text;
    }

    /** The lines with one monitor line, whose address is left to the pods' start. */
    static List<ConfLine> withoutAddress(List<ConfLine> lines) {
        List<ConfLine> kept = new ArrayList<>();
        String watched = "";
        for (ConfLine line : lines) {
            if (!line.statement().equals("monitor") || !line.keyword().equals("sentinel")) {
                kept.add(line);
                continue;
            }
            List<String> words = line.arguments();
            if (words.size() != 5) throw line.fail("'sentinel monitor' takes a name, a host, a port and a quorum");
            if (words.get(1).equals(watched)) continue;
            if (!watched.isEmpty())
                throw line.fail("the sentinels in pods can watch only their own master in a simulation");
            watched = words.get(1);
            kept.add(line.with("sentinel monitor " + ConfLine.quote(watched) + " 127.0.0.1 6379 " + words.get(4)));
        }
        return kept;
    }

    private void assumeStart(List<YamlValue> scripts) {
        Optional<YamlValue> asking = scripts.stream()
                .filter(script -> script.text().matches("(?is).*get-(master|primary)-addr-by-name.*"))
                .findFirst();
        YamlValue start = asking.orElse(scripts.get(0));
        draft.set("find-master", asking.isPresent() ? "ask-or-first-pod" : "first-pod", start);
        boolean named =
                draft.sentinel.stream().anyMatch(line -> line.statement().equals("announce-hostnames"));
        draft.set("announce", named ? "hostname" : "pod-ip", start);
        draft.unrecognised(
                start,
                "This start script",
                (asking.isPresent()
                                ? "a new pod follows the master that a sentinel names, or the first pod if none answers"
                                : "the first pod always starts as the master and the others follow it")
                        + " ('kubernetes.find-master'), and each announces its " + (named ? "host name" : "IP address")
                        + " ('kubernetes.announce')");
    }
}
