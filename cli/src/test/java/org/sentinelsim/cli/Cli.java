package org.sentinelsim.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** The outcome of a command line that was run in this process. */
record Cli(int status, String out, String err) {

    static Cli run(Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Arrays.stream(args).map(Object::toString).toArray(String[]::new);
        int status = Main.run(new PrintWriter(out), new PrintWriter(err), words);
        return new Cli(status, out.toString(), err.toString());
    }
}
