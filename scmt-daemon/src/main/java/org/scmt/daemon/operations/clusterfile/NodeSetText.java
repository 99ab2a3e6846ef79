package org.scmt.daemon.operations.clusterfile;

/** A node set, written as one value or as a list. */
public record NodeSetText(String place, String text) {
    public static NodeSetText of(String text) {
        return new NodeSetText("", text);
    }
}
