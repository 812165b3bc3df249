package org.sentinelsim.testbed;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Verb;
import org.sentinelsim.testbed.driver.Driver;
import org.sentinelsim.testbed.driver.Folders;
import org.sentinelsim.testbed.driver.PacketDelay;
import org.sentinelsim.testbed.driver.Plan;
import org.sentinelsim.testbed.driver.Result;

/** The driver's process and its temporary folders. Closing it, from any thread and at any time, leaves nothing. */
final class DriverProcess implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String PREFIX = "sentinel-sim-verify-";
    /** A heap that never grows, a small nursery and a compiler that is soon done keep the driver's pauses short. */
    private static final List<String> JVM_OPTIONS = List.of(
            "-XX:+UseSerialGC",
            "-Xms512m",
            "-Xmn16m",
            "-XX:MetaspaceSize=256m",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData");

    private final List<Path> folders = new ArrayList<>();
    private @Nullable Process driver;
    private @Nullable String slowDisk;
    private volatile boolean closed;

    synchronized void open(
            Machine machine, Scenario scenario, Map<String, String> servers, List<InstalledLibrary> libraries)
            throws IOException {
        if (closed) throw stopped();
        // In memory if possible, where a write takes no time that the scenario did not ask for.
        Path memory = Path.of("/dev/shm");
        folders.add(
                Files.isWritable(memory)
                        ? Files.createTempDirectory(memory, PREFIX)
                        : Files.createTempDirectory(PREFIX));
        if (machine.compiler() != null) slowDisk = buildSlowDisk(machine.compiler(), scenario);
        Map<String, List<String>> hosts = new LinkedHashMap<>();
        for (InstalledLibrary library : libraries) hosts.put(library.name(), library.prepare(programFolder()));
        List<String> command = new ArrayList<>(machine.launcher());
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(JVM_OPTIONS);
        command.addAll(List.of("-Xlog:disable", "-cp", System.getProperty("java.class.path"), Driver.class.getName()));
        driver = new ProcessBuilder(command).redirectError(errors().toFile()).start();
        tell(new Plan(
                scenario.tree(),
                servers,
                hosts,
                folders.get(0).toString(),
                Folders.networkNamespace(),
                machine.chrt(),
                machine.ip(),
                Playable.needsFirewall(scenario) ? machine.nft() : null,
                PacketDelay.neededBy(scenario).isEmpty() ? null : machine.wires(),
                slowDisk));
    }

    /** A folder of its own, because /dev/shm often forbids programs. */
    private Path programFolder() throws IOException {
        Path folder = Files.createTempDirectory(PREFIX);
        folders.add(folder);
        return folder;
    }

    private @Nullable String buildSlowDisk(String compiler, Scenario scenario) throws IOException {
        Path folder = programFolder();
        String source = Programs.unpack("slow_disk.c", folder).toString();
        String library = folder.resolve("slow_disk.so").toString();
        boolean fills = scenario.timeline().stream().anyMatch(step -> step.verb() == Verb.FULL_DISK);
        Programs.output(
                List.of(compiler, fills ? "-DMAY_FILL" : "-UMAY_FILL", "-shared", "-fPIC", "-o", library, source));
        return Files.isExecutable(Path.of(library)) ? library : null;
    }

    boolean imposesConfigWrite() {
        return slowDisk != null;
    }

    Path folder(int trial) {
        return folders.get(0).resolve(Integer.toString(trial));
    }

    private Path errors() {
        return folders.get(0).resolve("driver.txt");
    }

    void start(int trial) throws IOException {
        tell(trial);
    }

    private void tell(Object order) throws IOException {
        try {
            var input = requireNonNull(driver).outputWriter(StandardCharsets.UTF_8);
            input.write(JSON.writeValueAsString(order) + "\n");
            input.flush();
        } catch (IOException e) {
            throw stopped();
        }
    }

    /** Waits for whichever trial ends next. */
    Result next() throws IOException {
        BufferedReader output = requireNonNull(driver).inputReader(StandardCharsets.UTF_8);
        String line = output.readLine();
        if (line == null || closed) throw stopped();
        return JSON.readValue(line, Result.class);
    }

    private IOException stopped() throws IOException {
        if (closed) return new InterruptedIOException("stopped; the real servers and their files are gone");
        List<String> lines = Files.exists(errors()) ? Files.readAllLines(errors()) : List.of();
        return new IOException("the process that plays the trials ended"
                + lines.stream()
                        .filter(line -> !line.matches("SLF4J.*|Picked up .*"))
                        .findFirst()
                        .map(line -> ": " + line)
                        .orElse(""));
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (driver != null) {
            driver.toHandle().destroy();
            if (driver.onExit()
                    .completeOnTimeout(driver, 20, TimeUnit.SECONDS)
                    .join()
                    .isAlive()) {
                driver.destroyForcibly();
            }
        }
        folders.forEach(Folders::delete);
    }
}
