package org.sentinelsim.manifest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Fault;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.conf.ConfLine;
import org.sentinelsim.conf.EmbeddedConfigs;
import org.sentinelsim.conf.EmbeddedConfigs.ProcessLines;
import org.sentinelsim.conf.EmbeddedConfigs.Section;
import org.sentinelsim.conf.Import;
import org.sentinelsim.conf.Place;
import org.sentinelsim.conf.Rejection;
import org.sentinelsim.container.Image;
import org.sentinelsim.container.Versions;
import org.sentinelsim.file.InputException;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.file.YamlValue;
import org.sentinelsim.haproxy.CfgLine;
import org.sentinelsim.haproxy.HaproxyFile;
import org.sentinelsim.haproxy.RedisBackend;
import org.sentinelsim.kubernetes.spec.HelmChart;
import org.sentinelsim.reader.ScenarioReader;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.Values;

/** What values or manifests say of one StatefulSet, on its way to a scenario. */
final class PodDraft {
    static final String PROXY = "haproxy";

    private static final List<String> ZONES = List.of("zone-a", "zone-b", "zone-c");
    /** The start scripts decide these for each pod. */
    private static final String OF_ONE_POD = "port|dir|replicaof|slaveof|myid|known-.*|.*-epoch|.*announce-port";

    private static final String CREDENTIALS =
            "requirepass|(master|primary)(auth|user)|user|aclfile|auth-(pass|user)|sentinel-(pass|user)|tls-.*";

    private static final List<String> REDIS_DEFAULTS = List.of(
            "appendonly no", "save 3600 1 300 100 60 10000", "min-replicas-to-write 0", "min-replicas-max-lag 10");

    final HelmChart chart;
    final EmbeddedConfigs configs = new EmbeddedConfigs();
    final List<ConfLine> server = new ArrayList<>();
    final List<ConfLine> sentinel = new ArrayList<>();
    final List<Image> images = new ArrayList<>();
    /** The values, or the StatefulSet. */
    final YamlValue root;

    private final Map<String, Object> kubernetes = new LinkedHashMap<>();
    private final Set<String> misprinted = new HashSet<>();
    private final Map<String, Place> places = new HashMap<>();
    private final Map<String, Object> nodes = new LinkedHashMap<>();
    private final Map<String, Object> client = new LinkedHashMap<>(Map.of("role", "client"));

    PodDraft(HelmChart chart, YamlValue root) {
        this.chart = chart;
        this.root = root;
        kubernetes.put("chart", Values.wordFor(chart));
    }

    /** Sets a key of the {@code kubernetes} section. */
    void set(String key, Object value, YamlValue place) {
        kubernetes.put(key, value instanceof Boolean yes ? (yes ? "yes" : "no") : value);
        places.put(key, EmbeddedConfigs.place(place));
    }

    /** The same, if the file has the key. Otherwise the chart's default holds. */
    void setIfGiven(String key, Object value, YamlValue place) {
        if (place.isPresent()) set(key, value, place);
    }

    void setSeconds(String key, YamlValue seconds) {
        if (seconds.isSet()) set(key, seconds.number(0) + "s", seconds);
    }

    @Nullable
    Object get(String key) {
        return kubernetes.get(key);
    }

    long replicas() {
        return kubernetes.get("replicas") instanceof Long count ? count : 3;
    }

    /**
     * An HAProxy that the application writes through.
     *
     * @param config where its haproxy.cfg is, or can be given
     */
    void addProxy(Map<String, Object> settings, YamlValue config) {
        Map<String, Object> proxy = new LinkedHashMap<>(Map.of("role", PROXY));
        proxy.putAll(settings);
        nodes.put(PROXY, proxy);
        client.put("via", PROXY);
        places.put(PROXY, EmbeddedConfigs.place(config));
        configs.assume(Topic.CLIENT, "the application writes through one HAProxy, which no fault hits");
    }

    /** The same for the text of a haproxy.cfg. Its first backend that leads to a master counts. */
    void addProxy(YamlValue config) {
        HaproxyFile file = new HaproxyFile(config.lines().stream()
                .map(line -> CfgLine.of(config.file(), line.number(), line.text()))
                .toList());
        file.remarks().forEach(configs::remark);
        file.backends().stream().limit(1).forEach(backend -> {
            Map<String, Object> settings = new LinkedHashMap<>(backend.settings());
            RedisBackend.SentinelChecks checks = backend.sentinelChecks();
            if (checks != null) settings.putAll(checks.settings());
            addProxy(settings, config);
        });
    }

    static ConfLine line(String directive, YamlValue place) {
        return ConfLine.of(place.file(), place.line(), directive);
    }

    /** The master's address is left to the pods' start. */
    static ConfLine monitor(String name, String quorum, YamlValue place) {
        return line("sentinel monitor " + ConfLine.quote(name) + " 127.0.0.1 6379 " + quorum, place);
    }

    /**
     * What Helm prints for a value. A bare {@code yes} becomes {@code true}. A number is a float to Helm, so a million
     * becomes {@code 1e+06}. If Redis then refuses that, the cure is to quote it.
     */
    String printed(YamlValue value) {
        String text = value.isBoolean() ? Boolean.toString(value.isTrue(false)) : value.text();
        if (value.isInteger() && text.matches("[1-9]\\d{6,20}")) {
            String digits = (text.charAt(0) + "." + text.substring(1)).replaceFirst("\\.?0*$", "");
            text = String.format(Locale.ROOT, "%se+%02d", digits, text.length() - 1);
        }
        if (!text.equals(value.text()))
            misprinted.add(EmbeddedConfigs.place(value).toString());
        return text;
    }

    void notSimulated(YamlValue value, String effect) {
        if (value.isTrue(false)) configs.notSimulated(EmbeddedConfigs.place(value), effect);
    }

    /** @param instead what the simulation has in its place, as a clause */
    void unrecognised(YamlValue script, String what, String instead) {
        Place place = EmbeddedConfigs.place(script);
        configs.doubt(
                "unrecognised-script",
                false,
                what + " is not recognised, so the runs do not show what it does. In its place, " + instead + ".",
                List.of(place));
        configs.assume(Topic.SCRIPTS, "the script at " + place + " does no more than what stands in its place");
    }

    Import finish(String folder, @Nullable Engine stated, boolean ofValues) {
        Engine engine = Versions.choose(images, stated, configs);
        Section servers =
                section(false, Stream.concat(stock().stream(), server.stream()).toList(), engine);
        Section sentinels = section(true, sentinel, engine);
        String name = sentinel.stream()
                .filter(line -> line.statement().equals("monitor"))
                .findFirst()
                .orElseThrow()
                .arguments()
                .get(1);
        kubernetes.put("master-name", name);
        assumeCluster();
        nodes.put("app", client);
        Map<String, Object> tree = OrderedMap.of("name", "Imported: " + name);
        tree.put("engine", engine.toString());
        tree.put("duration", "5m");
        tree.put("kubernetes", kubernetes);
        tree.put("sentinel", sentinels.values());
        tree.put("server", servers.values());
        tree.put("nodes", nodes);
        tree.put("timeline", List.of(Fault.deletePod("current-master").at("2s").tree()));
        try {
            return configs.ofSections(
                    folder,
                    ScenarioReader.read(tree),
                    new PodOrigins(
                            new ValuesKeys(chart, ofValues ? root : null),
                            places,
                            EmbeddedConfigs.place(root),
                            servers,
                            sentinels));
        } catch (ScenarioException e) {
            Place place = e.path().size() > 1 ? places.get(e.path().get(1)) : null;
            throw place == null
                    ? root.fail("cannot be simulated: " + e.getMessage())
                    : InputException.at(place.file(), place.line(), place.directive() + ": " + e.problem());
        }
    }

    /** A scenario has its chart's lines unless it says otherwise, so those that the file has dropped are undone. */
    private List<ConfLine> stock() {
        Set<String> given = Set.copyOf(server.stream().map(ConfLine::keyword).toList());
        return REDIS_DEFAULTS.stream()
                .map(text -> line(text, root))
                .filter(line -> chart.server().containsKey(line.keyword()) && !given.contains(line.keyword()))
                .toList();
    }

    private Section section(boolean ofSentinel, List<ConfLine> lines, Engine engine) {
        List<ConfLine> kept = new ArrayList<>();
        for (ConfLine line : lines) {
            String directive = line.directive();
            if (directive.equals("include")) configs.notSimulated(line.place(), "The file that it names is not read.");
            else if (!directive.matches(OF_ONE_POD + "|" + CREDENTIALS)) kept.add(line);
        }
        Section section = configs.section(new ProcessLines("", root.file(), ofSentinel, kept, List.of()), engine);
        if (ofSentinel && chart != HelmChart.PLAIN) {
            section.values().putIfAbsent("down-after-milliseconds", 30_000L);
            section.values().putIfAbsent("parallel-syncs", 1L);
        }
        String quote = "Put the value in quotes. Helm prints a bare yes as true, and a million as 1e+06.";
        List<Rejection> rejections = section.rejections().stream()
                .map(line -> misprinted.contains(line.place().toString())
                        ? new Rejection(line.place(), line.reason(), quote)
                        : line)
                .toList();
        return new Section(section.values(), section.places(), rejections);
    }

    private void assumeCluster() {
        long count = 2 * Math.max(ZONES.size(), replicas());
        kubernetes.put("nodes", count);
        kubernetes.put("zones", ZONES);
        configs.assume(
                Topic.PLACEMENT,
                "the cluster has " + count
                        + " nodes in 3 zones, over which the pods are spread ('kubernetes.nodes', 'kubernetes.zones')");
        configs.assume(
                Topic.OTHER,
                "a new pod starts in a second, with its image already on the node ('kubernetes.pod-start')");
        configs.assume(Topic.OTHER, "passwords, ACLs and TLS are set up so that every connection succeeds");
    }
}
