package org.scmt.cli.operations.upkeep;

import picocli.CommandLine.Option;

/** The option of the upkeep that waits for a node's jobs. */
final class NowOption {
    @Option(names = "--now", description = "Do not wait for running jobs.")
    boolean wanted;
}
