package org.scmt.sweep.run;

/** What a copy reads: one path, or all that match a pattern. */
record Source(String text, boolean isPattern) {
    /** The source's kind, as the worker protocol names it. */
    String kind() {
        return isPattern ? "pattern" : "literal";
    }
}
