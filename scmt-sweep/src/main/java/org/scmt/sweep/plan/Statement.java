package org.scmt.sweep.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a line of a task asks for, in terms that both dialects share. */
public sealed interface Statement {
    record Place(boolean onRoot, Template path) {}

    record Copy(Place source, Place destination) implements Statement {}

    record Shell(boolean onRoot, Template command) implements Statement {}

    record Substitute(Template input, Template output) implements Statement {}

    /** The arguments start with argv[0]. */
    record Exec(boolean searched, Template program, List<Template> arguments) implements Statement {}

    /** Without a file, it ends the redirection of stdout or stderr. */
    record Redirect(String stream, boolean append, @Nullable Template file) implements Statement {}
}
