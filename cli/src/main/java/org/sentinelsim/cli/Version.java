package org.sentinelsim.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine.IVersionProvider;

/** The release, which the build writes into a resource. */
final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() throws IOException {
        try (InputStream in = requireNonNull(Version.class.getResourceAsStream("version.txt"))) {
            return new String[] {"sentinel-sim " + new String(in.readAllBytes(), StandardCharsets.UTF_8).strip()};
        }
    }
}
