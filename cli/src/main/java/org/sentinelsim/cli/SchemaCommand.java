package org.sentinelsim.cli;

import org.sentinelsim.file.Schema;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "schema", description = "Prints the JSON Schema of scenario files, for an editor.")
final class SchemaCommand implements Runnable {
    @Mixin
    private final Console console = new Console();

    @Override
    public void run() {
        console.data(Schema.json());
    }
}
