package org.sentinelsim.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "completion", description = "Prints a script that makes bash or zsh complete commands and options.")
final class CompletionCommand implements Runnable {
    @Mixin
    private final Console console = new Console();

    @Override
    public void run() {
        CommandLine all = Main.commandLine(null);
        console.data(AutoComplete.bash(all.getCommandName(), all));
    }
}
