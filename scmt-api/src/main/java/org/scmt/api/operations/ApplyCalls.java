package org.scmt.api.operations;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Piece;
import org.scmt.invoked.Action;

/** The actions on the cluster file. Names here are part of the protocol. */
public final class ApplyCalls {
    public static final int MAX_FILE_BYTES = 2 << 20;

    /** A file or an environment variable that the cluster file names. */
    public record Reference(String name, boolean variable) {
        public static Reference ofKey(String key) {
            return new Reference(key.substring(key.indexOf(':') + 1), key.startsWith("env:"));
        }

        public String key() {
            return (variable ? "env:" : "file:") + name;
        }
    }

    /**
     * A request to compare the cluster with a file, and perhaps to change it.
     *
     * @param name the file's name, for messages
     * @param data the file, as Gzip.pack gives it. Without one, only the nodes are compared.
     * @param found the packed value of each reference by its key, or an empty text if there was nothing to read
     * @param check like dryRun, and the nodes are asked too
     * @param confirmed the REMOVE lines that the admin has agreed to. With yes, all are.
     * @param endJobs whether the admin has agreed to an ENDS_JOBS line
     */
    public record Apply(
            String name,
            @Nullable String data,
            Map<String, String> found,
            boolean dryRun,
            boolean check,
            boolean prune,
            boolean yes,
            List<String> confirmed,
            boolean endJobs) {}

    public enum Kind {
        /** The client must look this file up, and call again. */
        NEEDS_FILE,
        NEEDS_VARIABLE,
        ADD,
        CHANGE,
        REMOVE,
        /** What a change leads to. */
        EFFECT,
        ENDS_JOBS,
        DRIFT,
        UNCHECKED,
        /** Steps that are due or have failed. */
        UNFINISHED,
        NOTE,
        /** Nothing was changed, because the removals or the end of jobs are not confirmed. */
        UNCONFIRMED,
        /** The client must remove the node with this MAC. Like a renumbering, that waits for jobs. */
        REMOVE_NODE,
        RENUMBER_NODE,
        /** A board with this MAC is logging in. */
        JOINING;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** The id is that of a renumbering. */
    public record Line(Kind kind, String text, int id) {
        public Line(Kind kind, String text) {
            this(kind, text, 0);
        }
    }

    public static final Action<Apply, Line> APPLY = new Action<>("apply", Apply.class, Line.class);
    public static final Action<Arguments.Nothing, Piece> EXPORT =
            new Action<>("export", Arguments.Nothing.class, Piece.class);

    private ApplyCalls() {}
}
