package org.sentinelsim.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.file.InputException;
import org.sentinelsim.scenario.Nearest;
import org.sentinelsim.scenario.ScenarioException;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever stops a command into one message and an exit status. */
final class Errors {
    private Errors() {}

    static int report(Throwable error, PrintWriter err) {
        String message = explain(error);
        if (message == null) {
            err.println("sentinel-sim: internal error. Please report it, with the command and this trace:");
            error.printStackTrace(err);
            return Exit.BUG;
        }
        err.println("sentinel-sim: " + Console.plain(message));
        return Exit.BAD_INPUT;
    }

    private static @Nullable String explain(Throwable error) {
        if (error instanceof UncheckedIOException && error.getCause() instanceof IOException cause)
            return explain(cause);
        if (error instanceof FileSystemException refused) {
            return InputException.of(refused.getFile(), refused).getMessage();
        }
        if (error instanceof InvalidPathException path) {
            return path.getInput() + ": is not a usable file name here (" + path.getReason() + ")";
        }
        if (error instanceof OutOfMemoryError) {
            return "out of memory; ask for less, or allow more, as in JAVA_OPTS=-Xmx4g";
        }
        boolean theirs =
                error instanceof InputException || error instanceof ScenarioException || error instanceof IOException;
        return theirs ? error.getMessage() : null;
    }

    static int badUsage(ParameterException error, String[] args) {
        CommandLine command = error.getCommandLine();
        String help = command.getCommandSpec().qualifiedName() + " --help";
        return report(new InputException(usageProblem(error) + " (see " + help + ")"), command.getErr());
    }

    /** The parser's own wording quotes stray arguments, and one of them may be a password meant for --set. */
    private static String usageProblem(ParameterException error) {
        CommandSpec command = error.getCommandLine().getCommandSpec();
        if (error instanceof UnmatchedArgumentException stray) {
            List<String> words = stray.getUnmatched();
            String word = words.isEmpty() ? "" : words.get(0).replaceFirst("(?s)=.*", "");
            if (word.startsWith("-"))
                return Nearest.unknown("option", word, command.optionsMap().keySet());
            if (command.subcommands().isEmpty()) return "too many arguments; each PATH=VALUE needs its own option";
            return Nearest.unknown("command", word, command.subcommands().keySet());
        }
        String message = String.valueOf(error.getMessage());
        return error instanceof MissingParameterException ? message.replaceFirst("(?s) but found .*", "") : message;
    }
}
