package org.scmt.cli.commands;

/** The option of every command that can be about an observed cluster. */
final class ClusterOption {
    @Option(names = "--cluster", paramLabel = "NAME", description = "That one of 'scmt clusters'.")
    @Nullable String name;
}
