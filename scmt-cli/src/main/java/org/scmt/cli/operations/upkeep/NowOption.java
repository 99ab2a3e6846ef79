package org.scmt.cli.operations.upkeep;

import picocli.CommandLine.Option;

/** The --now option of the upkeep commands that wait for a node's jobs. */
final class NowOption {
    @Option(names = "--now", description = "Do not wait for running jobs.")
    boolean wanted;
}
