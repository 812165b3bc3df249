package org.sentinelsim.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.sentinelsim.file.InputException;
import org.sentinelsim.reports.page.Report;

/** A folder of results. It replaces and removes only files that we wrote and nobody has changed since. */
public final class OutputFolder {
    private final Path path;
    private final Manifest manifest;

    private OutputFolder(Path path) throws IOException {
        if (Files.exists(path) && !Files.isDirectory(path)) throw new InputException(path + ": is not a folder");
        this.path = path;
        this.manifest = new Manifest(path);
    }

    /** A new folder, with a number after its name if that is taken. */
    static OutputFolder create(Path parent, String name) throws IOException {
        String safe = name.replaceAll("[^A-Za-z0-9_]+", "-")
                .replaceFirst("(?<=.{60}).*", "")
                .replaceFirst("-$", "");
        if (!Files.isDirectory(parent)) Files.createDirectories(parent);
        for (int number = 1; ; number++) {
            Path path = parent.resolve(number == 1 ? safe : safe + "-" + number);
            try {
                Files.createDirectory(path);
            } catch (FileAlreadyExistsException taken) {
                continue;
            }
            return replace(path, List.of(), List.of());
        }
    }

    /** The folder without our earlier results, but for those among the {@code inputs}. */
    static OutputFolder replace(Path path, List<String> planned, List<Path> inputs) throws IOException {
        OutputFolder folder = new OutputFolder(path);
        List<String> ours = folder.manifest.intact();
        folder.refuseClashes(planned, ours);
        if (!Files.isDirectory(path)) Files.createDirectories(path);
        List<Path> needed = new ArrayList<>();
        for (Path input : inputs) {
            if (Files.isRegularFile(input) || Files.isDirectory(input)) needed.add(input.toRealPath());
        }
        List<String> kept = new ArrayList<>();
        for (String name : ours) {
            if (needed.stream().anyMatch(path.resolve(name).toRealPath()::startsWith)) kept.add(name);
            else folder.remove(name);
        }
        folder.manifest.keep(kept);
        return folder;
    }

    /** The folder as it was left, to go on with. */
    static OutputFolder reopen(Path path, List<String> planned) throws IOException {
        OutputFolder folder = new OutputFolder(path);
        folder.refuseClashes(planned, folder.manifest.intact());
        return folder;
    }

    private void refuseClashes(List<String> planned, List<String> intact) throws IOException {
        Set<Path> ours = Set.copyOf(intact.stream().map(path::resolve).toList());
        for (String pattern : planned) {
            int slash = pattern.lastIndexOf('/');
            Path parent = path.resolve(pattern.substring(0, slash + 1));
            if (!Files.isDirectory(parent)) {
                if (Files.exists(parent, NOFOLLOW_LINKS)) throw clash(parent);
            } else if (pattern.contains("*")) {
                try (DirectoryStream<Path> files = Files.newDirectoryStream(parent, pattern.substring(slash + 1))) {
                    for (Path file : files) {
                        if (!ours.contains(file)) throw clash(file);
                    }
                }
            } else if (Files.exists(path.resolve(pattern), NOFOLLOW_LINKS) && !ours.contains(path.resolve(pattern))) {
                throw clash(path.resolve(pattern));
            }
        }
    }

    private static InputException clash(Path file) {
        return new InputException(
                file + " is in the way: sentinel-sim did not write it, or it was changed since. Choose another --out");
    }

    private void remove(String name) throws IOException {
        Files.delete(path.resolve(name));
        for (Path inner = Path.of(name).getParent(); inner != null; inner = inner.getParent()) {
            Path parent = path.resolve(inner);
            try (Stream<Path> left = Files.list(parent)) {
                if (Files.isSymbolicLink(parent) || left.findAny().isPresent()) return;
            }
            Files.delete(parent);
        }
    }

    public Path path() {
        return path;
    }

    /** Whether we wrote this file here. */
    boolean has(String name) {
        return manifest.has(name);
    }

    /** Writes a file, whose name is relative and has {@code /} between folders. */
    public Path write(String name, String text) throws IOException {
        return write(name, text.getBytes(StandardCharsets.UTF_8));
    }

    public Path write(String name, byte[] bytes) throws IOException {
        try (OutputStream out = stream(name)) {
            out.write(bytes);
        }
        return path.resolve(name);
    }

    void write(Map<String, String> files) throws IOException {
        for (Map.Entry<String, String> file : files.entrySet()) write(file.getKey(), file.getValue());
    }

    /** Writes a report, last of all, and says where everything is. */
    public void publish(Report report, Console console) throws IOException {
        for (Map.Entry<String, byte[]> file : report.files().entrySet()) write(file.getKey(), file.getValue());
        report.warnings().forEach(console::note);
        console.note("\nResults: " + path + "\nReport:  " + path.resolve("report.html"));
    }

    /** A new file, unbuffered. */
    public OutputStream stream(String name) throws IOException {
        Path file = path.resolve(name);
        if (!name.matches("(\\w[\\w.+=@-]*/)*\\w[\\w.+=@-]*"))
            throw new IllegalArgumentException("unsafe name " + name);
        if (manifest.has(name)) Files.deleteIfExists(file);
        if (Files.exists(file, NOFOLLOW_LINKS)) throw clash(file);
        Path parent = file.resolveSibling("");
        if (!Files.isDirectory(parent)) Files.createDirectories(parent);
        return recorded(name, Files.newOutputStream(file, CREATE_NEW));
    }

    /** The end of one of our files. */
    OutputStream append(String name) throws IOException {
        return recorded(name, Files.newOutputStream(path.resolve(name), APPEND));
    }

    private OutputStream recorded(String name, OutputStream file) throws IOException {
        manifest.opened(name);
        return new FilterOutputStream(file) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length);
            }

            @Override
            public void close() throws IOException {
                super.close();
                manifest.closed(name);
            }
        };
    }
}
