package org.scmt.cli.base;

import picocli.CommandLine;

/** For a command that ends with another command line, whose options must be left to that command. */
public final class OptionsFirst implements CommandLine.IModelTransformer {
    @Override
    public CommandLine.Model.CommandSpec transform(CommandLine.Model.CommandSpec command) {
        command.parser().stopAtPositional(true);
        return command;
    }
}
