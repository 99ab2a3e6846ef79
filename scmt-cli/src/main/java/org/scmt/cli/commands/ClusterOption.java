package org.scmt.cli.commands;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of every command that can be about an observed cluster. */
final class ClusterOption {
    @Option(names = "--cluster", paramLabel = "NAME", description = "That one of 'scmt clusters'.")
    @Nullable
    String name;
}
