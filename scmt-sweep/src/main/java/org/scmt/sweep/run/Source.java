package org.scmt.sweep.run;

/** What a copy reads: one path, or all that match a pattern. */
record Source(String text, boolean isPattern) {
    /** As the worker's verbs want it. */
    String kind() {
        return isPattern ? "pattern" : "literal";
    }
}
