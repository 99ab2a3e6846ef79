package org.scmt.cli.base;

import picocli.CommandLine;

/** For a command that ends in another command, whose options are its own. */
public final class OptionsFirst implements CommandLine.IModelTransformer {
    @Override
    public CommandLine.Model.CommandSpec transform(CommandLine.Model.CommandSpec command) {
        command.parser().stopAtPositional(true);
        return command;
    }
}
