package org.scmt.daemon.rpc.router;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jdbi.v3.core.JdbiException;
import org.scmt.api.base.Text;
import org.scmt.api.batch.SweepCalls;
import org.scmt.api.monitoring.MetricCalls;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.rpc.access.Caller;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.access.Tokens;
import org.scmt.invoked.Action;
import org.scmt.invoked.Protocol;
import org.scmt.invoked.Refusal;
import org.scmt.invoked.Request;
import org.scmt.invoked.server.InvokedServer;
import org.scmt.invoked.server.Packets;
import org.scmt.invoked.server.Replies;
import org.scmt.invoked.server.Service;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks a request's token, passes the request to its handler, and logs who changed what. */
public final class Router implements Service {
    /** Actions whose answer is one item about all nodes, and so is held in memory as a whole. */
    private static final Set<String> DOCUMENTS = Set.of(MetricCalls.QUERY.name(), MetricCalls.PROMETHEUS.name());

    private static final Logger LOG = LoggerFactory.getLogger(Router.class);

    private final Tokens tokens;
    private final EventLog events;
    private final ConcurrencyQuota quota = new ConcurrencyQuota("requests", 20, InvokedServer.MAX_REQUESTS * 3 / 4);
    private final ConcurrencyQuota documents = new ConcurrencyQuota("queries or Prometheus pages", 4, 16);
    private final Map<String, Route<?, ?>> routes = new HashMap<>();

    private record Route<A extends Record, I extends Record>(
            Action<A, I> action, Role role, BiConsumer<A, Call<I>> handler) {
        void serve(Request request, Caller caller, Replies<Record> replies, BooleanSupplier stillAllowed) {
            handler.accept(
                    Packets.arguments(request, action.arguments()),
                    new Call<>(caller, replies, stillAllowed, request.attachment()));
        }
    }

    public Router(Tokens tokens, EventLog events) {
        this.tokens = tokens;
        this.events = events;
    }

    public <A extends Record, I extends Record> void add(
            Action<A, I> action, Role role, BiConsumer<A, Call<I>> handler) {
        routes.put(action.name(), new Route<>(action, role, handler));
    }

    /** Adds an action that changes something, and whose command has the same name. */
    public <A extends Record, I extends Record> void addChange(
            Action<A, I> action, BiConsumer<A, Call<I>> handler, Function<A, String> summary) {
        addChange(action, action.name(), handler, summary);
    }

    /**
     * Adds an action that only an admin may call.
     *
     * @param command the action's name in the event log, which is what the admin types after scmt
     * @param summary describes the arguments for the event log, and must leave out secrets
     */
    public <A extends Record, I extends Record> void addChange(
            Action<A, I> action, String command, BiConsumer<A, Call<I>> handler, Function<A, String> summary) {
        add(action, Role.ADMIN, (arguments, call) -> {
            handler.accept(arguments, call);
            events.addCommand(call.caller().name(), command + " " + summary.apply(arguments));
        });
    }

    @Override
    public void serve(Request request, Replies<Record> replies) {
        Caller caller = tokens.callerOf(request.token())
                .orElseThrow(
                        () -> new Refusal(
                                Refusal.Code.DENIED,
                                "The daemon does not know that token. Run this with sudo, or ask an admin for: scmt token create"));
        serve(caller, request, replies, () -> tokens.callerOf(request.token()).isPresent());
    }

    /** Answers a caller who is already authenticated. The arguments are parsed JSON. */
    public <I extends Record> void answer(Caller caller, Action<?, I> action, Object arguments, Consumer<I> items) {
        Replies<Record> replies = new Replies<>() {
            @Override
            public void send(Record item) {
                items.accept(action.item().cast(item));
            }

            @Override
            public boolean isOpen() {
                return true;
            }
        };
        serve(caller, new Request(Protocol.VERSION, "", action.name(), arguments), replies, () -> true);
    }

    public boolean allows(Caller caller, String action) {
        return Optional.ofNullable(routes.get(action))
                .filter(route -> caller.role().covers(route.role()))
                .isPresent();
    }

    public void serve(Caller caller, Request request, Replies<Record> replies, BooleanSupplier stillAllowed) {
        Route<?, ?> route = routes.get(request.action());
        if (route == null) {
            throw new Refusal(
                    Refusal.Code.BAD_PACKET,
                    "There is no action " + Text.quote(request.action()) + ". "
                            + Spelling.suggest(request.action(), routes.keySet()));
        }
        if (!caller.role().covers(route.role())) {
            throw new Refusal(
                    Refusal.Code.DENIED,
                    "A token of role " + caller.role() + " may not use " + request.action()
                            + ". Use sudo on the master, or an admin's token.");
        }
        // Each streaming call holds a thread, so calls are limited. A sweep's heartbeat must still get through.
        boolean limited = caller.role() != Role.ADMIN && !request.action().equals(SweepCalls.REPORT.name());
        try (ConcurrencyQuota.Share share = quota.take(caller.name(), limited ? 1 : 0);
                ConcurrencyQuota.Share memory =
                        documents.take(caller.name(), limited && DOCUMENTS.contains(request.action()) ? 1 : 0)) {
            LOG.debug("{} calls {}", caller.name(), request.action());
            route.serve(request, caller, replies, stillAllowed);
        } catch (JdbiException e) {
            throw Refusal.failed("The database failed: " + Database.causeOf(e) + ". See: scmt doctor master");
        }
    }
}
