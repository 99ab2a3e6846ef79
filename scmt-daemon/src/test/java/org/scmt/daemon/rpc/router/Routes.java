package org.scmt.daemon.rpc.router;

import java.util.function.Consumer;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.invoked.Action;

/** Lets tests outside this package give a router an action of their own. */
public final class Routes {
    private Routes() {}

    public static <A extends Record, I extends Record> void add(
            Router router, Action<A, I> action, Consumer<Consumer<I>> sender) {
        router.add(action, Role.VIEWER, (request, call) -> sender.accept(call::send));
    }
}
