package org.sentinelsim.cli;

import org.sentinelsim.file.Resources;
import picocli.CommandLine.IVersionProvider;

/** The release, which the build writes into a resource. */
final class Version implements IVersionProvider {
    static String number() {
        return Resources.text(Version.class, "version.txt").strip();
    }

    @Override
    public String[] getVersion() {
        return new String[] {"sentinel-sim " + number()};
    }
}
