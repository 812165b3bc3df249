package org.sentinelsim.testbed;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The programs that are installed, in the folders of a search path. */
public record Programs(List<Path> folders) {
    private static final int PATIENCE_SECONDS = 30;

    /** The network tools are often in folders that only root has on its PATH. */
    public static Programs onPath() {
        String path = System.getenv().getOrDefault("PATH", "") + ":/usr/sbin:/sbin";
        return new Programs(Stream.of(path.split(File.pathSeparator))
                .map(Path::of)
                .filter(Path::isAbsolute)
                .toList());
    }

    Optional<String> find(String name) {
        return folders.stream()
                .map(folder -> folder.resolve(name))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .map(Path::toString)
                .findFirst();
    }

    /** What a short command prints, if it succeeds. */
    static Optional<String> output(List<String> launcher, String... words) {
        return output(with(launcher, words), PATIENCE_SECONDS);
    }

    static List<String> with(List<String> launcher, String... words) {
        return Stream.concat(launcher.stream(), Stream.of(words)).toList();
    }

    /** Puts one of the testbed's own programs into a folder. */
    static Path unpack(String name, Path folder) throws IOException {
        try (InputStream in = requireNonNull(Programs.class.getResourceAsStream(name))) {
            Files.copy(in, folder.resolve(name));
        }
        return folder.resolve(name);
    }

    static Optional<String> output(List<String> command, int patienceSeconds) {
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            try {
                process.getOutputStream().close();
                if (!process.waitFor(patienceSeconds, TimeUnit.SECONDS) || process.exitValue() != 0) {
                    return Optional.empty();
                }
                return Optional.of(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
            } finally {
                process.destroyForcibly();
            }
        } catch (IOException e) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }
}
