package org.sentinelsim.file;

/** Words for commands that a user will paste. */
public final class Shell {
    private Shell() {}

    /** The text as one word of a POSIX shell. */
    public static String quote(String text) {
        return text.matches("[\\w@%+=:,./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
