package org.sentinelsim.testbed.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** The file operations that the driver and its parent share. */
public final class Folders {
    private Folders() {}

    /** Names the network namespace of this process. */
    public static String networkNamespace() throws IOException {
        return Files.readSymbolicLink(Path.of("/proc/self/ns/net")).toString();
    }

    /** Removes a temporary folder of ours, while others may be removing it, or still adding to it. */
    public static void delete(Path path) {
        for (int attempt = 0; attempt < 5 && Files.exists(path); attempt++) FileUtils.deleteQuietly(path.toFile());
    }
}
