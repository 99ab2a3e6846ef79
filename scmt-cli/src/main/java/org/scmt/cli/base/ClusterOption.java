package org.scmt.cli.base;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of every command that can be about an observed cluster. */
public final class ClusterOption {
    @Option(names = "--cluster", paramLabel = "NAME", description = "A cluster from 'scmt clusters'.")
    public @Nullable String name;
}
