package org.sentinelsim.cli;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.file.Bundled;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "list", description = "Lists the bundled scenarios, or prints one to start your own from.")
final class ListCommand implements Runnable {
    @Parameters(arity = "0..1", paramLabel = "NAME", description = "The scenario to print.")
    private @Nullable String name;

    @Mixin
    private final Console console = new Console();

    @Override
    public void run() {
        if (name != null) {
            console.data(Bundled.text(name));
            return;
        }
        Columns table = new Columns(2);
        for (String bundled : Bundled.names()) table.add(bundled, Bundled.title(bundled));
        console.say(table.toString());
    }
}
