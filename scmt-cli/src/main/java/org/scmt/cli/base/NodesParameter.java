package org.scmt.cli.base;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** The nodes argument of a command that has no default. Several words are one set, read from left to right. */
public final class NodesParameter {
    @Parameters(arity = "1..*", paramLabel = "NODES", description = "A node set, such as node-[1-4] or @all.")
    List<String> words = new ArrayList<>();

    public String set() {
        return String.join(" ", words);
    }
}
