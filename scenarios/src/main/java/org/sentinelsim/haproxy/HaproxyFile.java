package org.sentinelsim.haproxy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.HaproxyConf;
import org.sentinelsim.scenario.Role;

/** The backends of a haproxy.cfg that lead to a Redis master. Sections for anything else are not examined. */
public final class HaproxyFile {
    private static final int MOST_LINES = 20_000;
    private static final int MOST_BACKENDS = 200;
    private static final Pattern PROXY_SECTION =
            Pattern.compile("(?im)^[^\\w#\\n\\r]*+(listen|backend|frontend)[ \\t]++[\\w.:-]++(?![ \\t]*[;{=])");
    private static final Pattern SERVER = Pattern.compile("(?im)^[^\\w#\\n\\r]*+server(-template)?[ \\t]++\\w");

    /** The rule of the redis-ha chart. HAProxy passes over a server that is down anyway, so the first test may be missing. */
    private static final Pattern USE_SERVER = Pattern.compile(
            "use-server (\\S+) if (?:\\{ srv_is_up\\((?:[^/)]+/)?\\1\\) \\} )?\\{ nbsrv\\((\\S+)\\) (ge|gt) (\\d{1,3}) \\}");

    private final List<CfgSection> sections;
    private final List<RedisBackend> backends = new ArrayList<>();
    private final List<String> remarks = new ArrayList<>();

    /** @throws InputException if such a backend has anything that is unknown or not modelled */
    public HaproxyFile(List<CfgLine> lines) {
        if (lines.size() > MOST_LINES)
            throw lines.get(MOST_LINES)
                    .fail("too much to import; the limit is " + MOST_LINES + " lines of a haproxy.cfg");
        sections = CfgSection.of(lines);
        for (CfgSection section : sections) {
            if (!isOfRedis(section) || CheckScript.mentions(section, "sentinel")) continue;
            if (backends.size() + remarks.size() >= MOST_BACKENDS)
                throw section.head().fail("too much to import; the limit is " + MOST_BACKENDS + " backends for Redis");
            CfgSection frontend = frontendOf(section);
            if (CheckScript.mentions(section, "role:slave"))
                remarks.add("Left out: " + section + ", which leads to replicas.");
            else if (frontend == null && section.lines("bind").isEmpty())
                remarks.add("Left out: " + section + ", which no frontend uses.");
            else backends.add(read(section, frontend));
        }
    }

    public static HaproxyFile of(Path file, String text) {
        List<CfgLine> lines = new ArrayList<>();
        text.lines().limit(MOST_LINES + 1).forEach(line -> lines.add(CfgLine.of(file, lines.size() + 1, line)));
        return new HaproxyFile(lines);
    }

    /** Whether a text is HAProxy's config, if only a coloured copy of one. Redis has no directive of these names. */
    public static boolean isOne(String text) {
        String plain = CfgLine.COLOUR.matcher(text).replaceAll("");
        return PROXY_SECTION.matcher(plain).find() && SERVER.matcher(plain).find();
    }

    public List<RedisBackend> backends() {
        return backends;
    }

    /** Sentences on what was left out, or has no effect. */
    public List<String> remarks() {
        return remarks;
    }

    private static boolean isOfRedis(CfgSection section) {
        List<CfgLine> servers = section.own().stream()
                .filter(line -> line.word(0).matches("server(-template)?"))
                .toList();
        if (servers.isEmpty()
                || servers.stream().allMatch(line -> line.word(2).endsWith(":" + Role.SENTINEL.usualPort())))
            return false;
        return CheckScript.mentions(section, "info replication|role:master|role:slave|\\+PONG")
                || !section.lines("option", "redis-check").isEmpty()
                || servers.stream().anyMatch(line -> line.word(2).endsWith(":" + Role.MASTER.usualPort()));
    }

    private @Nullable CfgSection frontendOf(CfgSection backend) {
        for (CfgSection frontend : sections) {
            if (frontend.lines("bind").isEmpty() || frontend.head().equals(backend.head())) continue;
            List<CfgLine> rules = Stream.concat(
                            frontend.lines("use_backend").stream(), frontend.lines("default_backend").stream())
                    .toList();
            if (rules.stream().noneMatch(rule -> rule.word(1).equals(backend.name()))) continue;
            if (rules.get(0).words().size() > 2)
                throw rules.get(0).fail("'use_backend' with a condition is not modelled");
            if (rules.get(0).word(1).equals(backend.name())) return frontend;
        }
        return null;
    }

    private RedisBackend read(CfgSection section, @Nullable CfgSection frontend) {
        SectionSettings read = new SectionSettings(section, frontend);
        Map<String, Object> settings = new LinkedHashMap<>(read.values);
        for (CfgSection global : sections) {
            if (!global.head().is("global")) continue;
            for (CfgLine line : global.own()) {
                if (line.is(HaproxyConf.SPREAD_CHECKS.name())) settings.put(line.word(0), line.number(1));
            }
        }
        if (!section.lines("tcp-check").isEmpty()
                && section.lines("option", "tcp-check").isEmpty())
            remarks.add("The 'tcp-check' lines of " + section + " have no effect, since it lacks 'option tcp-check'.");
        return new RedisBackend(
                section.head(),
                settings,
                read.servers,
                read.script.login,
                read.useServer.isEmpty() ? null : sentinelChecks(read),
                read.tls);
    }

    /** The model has one rule for all servers, so the file must treat them alike. */
    private RedisBackend.SentinelChecks sentinelChecks(SectionSettings backend) {
        if (backend.useServer.size() != backend.servers.size())
            throw backend.useServer.get(0).fail("'use-server' is modelled only with one rule for each server");
        List<RedisBackend.SentinelChecks> all = new ArrayList<>();
        for (CfgLine rule : backend.useServer) {
            RedisBackend.SentinelChecks checks = sentinelChecks(rule, backend.servers.get(all.size()));
            all.add(checks);
            RedisBackend.SentinelChecks first = all.get(0);
            if (!checks.settings().equals(first.settings())
                    || !checks.masterName().equals(first.masterName())
                    || !Objects.equals(checks.login(), first.login())
                    || checks.sentinels().size() != first.sentinels().size())
                throw rule.fail("'use-server' rules whose checks differ from each other are not modelled");
        }
        return all.get(0);
    }

    private RedisBackend.SentinelChecks sentinelChecks(CfgLine rule, BackendLine server) {
        Matcher parts = USE_SERVER.matcher(String.join(" ", rule.words()));
        if (!parts.matches() || !parts.group(1).equals(server.name()))
            throw rule.fail("'use-server' is modelled only as 'use-server " + server.name()
                    + " if { nbsrv(BACKEND) ge N }', in the order of the servers");
        CfgSection section = sections.stream()
                .filter(other -> other.head().is("backend", parts.group(2)))
                .findFirst()
                .orElseThrow(() -> rule.fail("'nbsrv' names no backend of this file"));
        SectionSettings checks = new SectionSettings(section, null);
        String expected = checks.script.expectedHost;
        if (expected.isEmpty() || List.of().equals(checks.values.get(HaproxyConf.CHECK.name())))
            throw section.head()
                    .fail(
                            "a backend for 'nbsrv' is modelled only if it checks what sentinels answer to SENTINEL get-master-addr-by-name");
        if (expected.matches("[\\d.]+")
                && !server.address().named()
                && !expected.equals(server.address().host()))
            throw rule.fail("its backend expects the address " + expected + ", but this server is at "
                    + server.address().host() + "; that is not modelled");
        Map<String, Object> settings = new LinkedHashMap<>();
        settings.put(
                HaproxyConf.ASK_SENTINELS.name(),
                Integer.parseInt(parts.group(4)) + (parts.group(3).equals("gt") ? 1 : 0));
        settings.put(HaproxyConf.SENTINEL_INTER.name(), checks.values.getOrDefault(HaproxyConf.INTER.name(), "2s"));
        for (String key : List.of("rise", "fall", "fastinter", "downinter")) {
            Object value = checks.values.get(key);
            if (value == null) continue;
            if (key.endsWith("inter"))
                throw checks.servers.get(0).line().fail("'" + key + "' is not modelled for the checks of sentinels");
            settings.put("sentinel-" + key, value);
        }
        return new RedisBackend.SentinelChecks(checks.script.masterName, checks.servers, checks.script.login, settings);
    }
}
