package org.sentinelsim.cli;

import java.io.PrintWriter;
import java.util.regex.Pattern;
import org.sentinelsim.diagnosis.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command's two streams, as a mixin. Results go to standard output and everything else to standard error. */
@Command
public final class Console {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069&&[^\\n\\t]]");

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    private CommandSpec command;

    /** Text without the characters by which a user's file could steer a terminal. */
    static String plain(String text) {
        return CONTROL.matcher(text).replaceAll("?");
    }

    /** A paragraph, broken into lines at spaces. */
    static String wrap(String text) {
        return Words.wrap("", "", text).stripTrailing();
    }

    /** Prints text for people, ending its last line if need be. */
    public void say(String text) {
        line(command.commandLine().getOut(), plain(text));
    }

    /** Prints JSON or YAML exactly as it is. */
    public void data(String text) {
        line(command.commandLine().getOut(), text);
    }

    /** Prints a remark or a path to standard error. */
    public void note(String text) {
        line(command.commandLine().getErr(), plain(text));
    }

    private static void line(PrintWriter stream, String text) {
        stream.print(text.endsWith("\n") ? text : text + "\n");
        stream.flush();
    }
}
