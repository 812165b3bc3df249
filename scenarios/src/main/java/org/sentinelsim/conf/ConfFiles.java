package org.sentinelsim.conf;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.file.InputException;
import org.sentinelsim.haproxy.HaproxyFile;
import org.sentinelsim.paste.Transcript;
import org.sentinelsim.scenario.Engine;

/**
 * The configs among the files that a user gave, told apart by what they hold.
 *
 * @param skipped the files that describe no process, each with the reason
 */
record ConfFiles(List<Config> configs, Layout layout, List<HaproxyFile> proxies, List<String> skipped) {
    private static final int FOLDER_ENTRIES = 200_000;

    /** Hidden files are no configs: macOS puts a binary ._NAME beside each file that it archives. */
    private static final String CONF = "(?is)[^.].*\\.conf";

    private static final Pattern TEMPLATE = Pattern.compile(
            "(?is)([^.].*?)(?:\\.conf)?[.-](?:j2|jinja2?|erb|epp|te?mpl|tpl|template|tftpl|ctmpl|mustache|hbs|in)(?:\\.conf)?");
    private static final String PASTE = "(?is)[^.].*\\.(txt|out|info)";
    private static final String OF_HAPROXY = "(?is)(?!\\.).*((haproxy|redis).*\\.cfg|haproxy.*\\.conf)";
    private static final String COPY = "(?is)[^.].*\\.conf[.~_-].*";

    /** Besides those of the tables, the directives that mark a file as Redis's. */
    private static final Set<String> MARKS = Set.of("sentinel", "daemonize", "dbfilename", "maxmemory", "aclfile");

    /** A file that describes no process is refused if the user named it, and passed over if it lay in a folder. */
    private record Found(Path path, boolean named) {
        String name() {
            return String.valueOf(path.getFileName());
        }
    }

    static ConfFiles read(List<Path> paths, ConfReader reader) {
        List<Found> found = find(paths);
        Layout layout = new Layout(paths, found.stream().map(Found::path).toList(), reader);
        List<String> skipped = new ArrayList<>();
        Map<Found, List<ConfLine>> contents = new LinkedHashMap<>();
        Map<Path, String> pastes = new LinkedHashMap<>();
        List<HaproxyFile> proxies = new ArrayList<>();
        for (Found file : found) {
            if (Layout.reads(file.path()) || readProxy(file, reader, proxies, skipped)) continue;
            String paste = pasteIn(file, reader, skipped);
            if (!paste.isEmpty()) pastes.put(file.path(), paste);
            else if (!file.named() && TEMPLATE.matcher(file.name()).matches())
                passOverTemplate(file, found, reader, skipped);
            else if (file.named() || file.name().matches(CONF)) contents.put(file, linesOf(file.path(), reader));
            else if (file.name().matches(COPY)) skipped.add(file.path() + " is not named *.conf");
        }
        List<Config> configs = new ArrayList<>();
        contents.forEach((file, lines) -> {
            if (reader.wasIncluded(file.path())) return;
            String reason = "holds no directive of Redis or Sentinel";
            // Beside other configs, a redis.conf of only comments is a server with the defaults.
            boolean blank = lines.isEmpty()
                    && isCalledRedis(file.path())
                    && contents.values().stream().anyMatch(other -> !other.isEmpty())
                    && reader.lines(file.path()).isEmpty();
            if (!lines.isEmpty() || blank)
                configs.add(new Config(file.path(), isSentinel(file, lines, found), lines, List.of(), null));
            else if (file.named()) throw new InputException(file.path() + ": " + reason);
            else skipped.add(file.path() + " " + reason);
        });
        List<Config> all = layout.place(PastedConfigs.over(layout.place(configs), pastes, skipped));
        if (all.isEmpty() && !pastes.isEmpty()) throw new InputException(skipped.get(skipped.size() - 1));
        if (all.isEmpty() && proxies.isEmpty()) {
            throw new InputException(paths.get(0)
                    + ": found no config of Redis or Sentinel among the *.conf files, and no output of redis-cli"
                    + (skipped.isEmpty() ? "" : "; " + skipped.get(0)));
        }
        return new ConfFiles(all, layout, proxies, skipped);
    }

    /** Returns whether the file is HAProxy's. */
    private static boolean readProxy(Found file, ConfReader reader, List<HaproxyFile> proxies, List<String> skipped) {
        boolean mayBe = file.named() || file.name().matches(OF_HAPROXY);
        if (!mayBe || !HaproxyFile.isOne(reader.content(file.path()))) return false;
        HaproxyFile proxy = HaproxyFile.of(file.path(), reader.content(file.path()));
        String reason = "has no frontend that leads to a Redis master";
        if (!proxy.backends().isEmpty()) proxies.add(proxy);
        else if (file.named()) throw new InputException(file.path() + ": " + reason);
        else skipped.add(file.path() + " " + reason);
        return true;
    }

    /** The text of a file that holds output of redis-cli; else an empty one. */
    private static String pasteIn(Found file, ConfReader reader, List<String> skipped) {
        boolean meant = file.named() || file.name().matches(CONF);
        if (!meant && !file.name().matches(PASTE)) return "";
        try {
            String text = reader.content(file.path());
            return Transcript.isPaste(file.path(), text) ? text : "";
        } catch (InputException unreadable) {
            if (meant) throw unreadable;
            skipped.add(String.valueOf(unreadable.getMessage()));
            return "";
        }
    }

    private static List<ConfLine> linesOf(Path file, ConfReader reader) {
        List<ConfLine> own = reader.lines(file);
        boolean ours = own.stream()
                .anyMatch(line ->
                        isRedis(line) || (isCalledRedis(file) && Catalog.knows(Engine.DEFAULT, line.keyword())));
        return ours ? reader.expand(file, own) : List.of();
    }

    private static boolean isCalledRedis(Path file) {
        return String.valueOf(file.getFileName())
                .matches("(?i)(redis|valkey)([-_.](master|primary|replica|slave|server))?[-_]?\\d*\\.conf");
    }

    /** Defaults in its place would be an audit of another deployment, so its result must be there too. */
    private static void passOverTemplate(Found template, List<Found> found, ConfReader reader, List<String> skipped) {
        String result = TEMPLATE.matcher(template.name()).replaceFirst("$1.conf");
        boolean filled = found.stream().anyMatch(file -> file.name().equalsIgnoreCase(result));
        if (!filled && reader.lines(template.path()).stream().anyMatch(ConfFiles::isRedis))
            throw new InputException(template.path() + ": is a template; give the file as the server gets it");
        skipped.add(template.path() + " is a template");
    }

    /** A redis.conf with a stray line of Sentinel's is still a server's, unless it is the only sentinel's in its folder. */
    private static boolean isSentinel(Found file, List<ConfLine> lines, List<Found> found) {
        List<ConfLine> statements =
                lines.stream().filter(line -> line.keyword().equals("sentinel")).toList();
        if (statements.isEmpty()) return file.name().matches("(?i)((redis|valkey)[-_])?sentinel[-_]?\\d*\\.conf");
        if (!file.name().matches("(?i)(redis|valkey)\\.conf")) return true;
        return statements.stream().anyMatch(line -> line.statement().equals("monitor"))
                && found.stream()
                        .noneMatch(other -> other.name()
                                        .toLowerCase(Locale.ROOT)
                                        .contains("sentinel")
                                && other.path().resolveSibling(file.name()).equals(file.path()));
    }

    private static boolean isRedis(ConfLine line) {
        String keyword = line.keyword();
        // Other products have 'user' and 'include' too, and 'port = 5432'.
        if (keyword.equals("user") || line.bytes().matches("(?s)\\S+\\s+=\\s.*")) return false;
        if (keyword.equals("include")) return !line.bytes().endsWith(";");
        // HAProxy binds an address with a port.
        if (keyword.equals("bind")) return !line.bytes().matches("(?s)\\S+\\s+[^\\s:]*:\\d+.*");
        return MARKS.contains(keyword)
                || ServerFile.REPLICAOF.contains(keyword)
                || ServerConf.TABLE.find(keyword) != null;
    }

    private static List<Found> find(List<Path> paths) {
        Map<Path, Found> found = new LinkedHashMap<>();
        for (Path path : paths) {
            boolean folder = Files.isDirectory(path);
            for (Path file : folder ? within(path) : List.of(path)) {
                // One file may be linked into the folders of several hosts.
                Path key = file.toAbsolutePath().normalize();
                found.putIfAbsent(
                        Layout.isInAddressFolder(key) ? key : ConfReader.identity(file), new Found(file, !folder));
            }
        }
        return List.copyOf(found.values());
    }

    private static List<Path> within(Path folder) {
        // The dot makes the walk enter a folder that was named through a link.
        try (Stream<Path> tree = Files.walk(folder.resolve("."))) {
            List<Path> entries = tree.limit(FOLDER_ENTRIES + 1).toList();
            if (entries.size() > FOLDER_ENTRIES)
                throw new InputException(folder + ": holds more than " + FOLDER_ENTRIES + " files; name the configs");
            return entries.stream()
                    .filter(ConfFiles::mayMatter)
                    .filter(Files::isRegularFile)
                    .map(file -> folder.resolve(folder.resolve(".").relativize(file)))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw InputException.of(folder, e);
        } catch (UncheckedIOException e) {
            throw InputException.of(folder, requireNonNull(e.getCause()));
        }
    }

    private static boolean mayMatter(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.matches(CONF)
                || name.matches(OF_HAPROXY)
                || name.matches(COPY)
                || name.matches(PASTE)
                || Layout.reads(file)
                || (TEMPLATE.matcher(name).matches()
                        && name.matches("(?i).*(redis|valkey|sentinel).*")
                        && !name.matches("(?i).*\\.(service|ya?ml|sh|init)\\b.*"));
    }
}
