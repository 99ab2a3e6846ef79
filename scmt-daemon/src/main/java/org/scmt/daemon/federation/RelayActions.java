package org.scmt.daemon.federation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.scmt.api.base.Text;
import org.scmt.api.batch.JobCalls;
import org.scmt.api.federation.ClusterCalls;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.rpc.access.Caller;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.InvokedClient;
import org.scmt.invoked.Json;
import org.scmt.invoked.Protocol;
import org.scmt.invoked.Refusal;
import org.scmt.invoked.Request;
import org.scmt.invoked.server.Packets;
import org.scmt.invoked.server.Replies;

/** Forwards job actions to a named cluster below this one. The caller gains no permission on the way. */
public record RelayActions(Federation federation, Router router, String ownName) {
    private static final Set<String> CARRIED = Set.of(
            JobCalls.SUBMIT.name(),
            JobCalls.JOBS.name(),
            JobCalls.CANCEL.name(),
            JobCalls.OUTPUT.name(),
            JobCalls.TAIL.name());

    public void addTo() {
        router.add(ClusterCalls.RELAY, Role.VIEWER, this::relay);
    }

    private void relay(ClusterCalls.Relay request, Call<ClusterCalls.Relayed> call) {
        if (!CARRIED.contains(request.action())) {
            throw Refusal.badInput("Only these go to another cluster: " + new TreeSet<>(CARRIED) + ".");
        }
        Caller caller = narrowed(call.caller(), request);
        if (caller.role() == Role.VIEWER
                && request.account() != null
                && Set.of(JobCalls.SUBMIT.name(), JobCalls.CANCEL.name()).contains(request.action())) {
            throw new Refusal(
                    Refusal.Code.DENIED,
                    "It was added with a token that cannot act for " + Text.quote(request.account())
                            + ". Add that cluster with an admin's token.");
        }
        if (request.cluster().isEmpty() || request.cluster().strip().equalsIgnoreCase(ownName)) {
            serveHere(caller, request, call);
        } else {
            passOn(caller, request, call);
        }
    }

    private static Caller narrowed(Caller caller, ClusterCalls.Relay request) {
        String account = request.account();
        if (request.viewer() || (account != null && caller.role() != Role.ADMIN && !account.equals(caller.account()))) {
            return new Caller(caller.name(), Role.VIEWER, null);
        }
        return account == null ? caller : new Caller(caller.name(), Role.USER, account);
    }

    private void serveHere(Caller caller, ClusterCalls.Relay request, Call<ClusterCalls.Relayed> call) {
        if (!router.allows(caller, request.action())) {
            throw new Refusal(
                    Refusal.Code.DENIED,
                    "A token of role " + caller.role() + " may not use " + request.action()
                            + ". Add that cluster with an admin's token.");
        }
        Object arguments;
        try {
            arguments = Objects.requireNonNullElse(
                    Packets.object(request.arguments().getBytes(UTF_8)), Map.of());
        } catch (IOException e) {
            throw Refusal.badInput("The arguments are one JSON object.");
        }
        Replies<Record> relayed = new Replies<>() {
            @Override
            public void send(Record item) {
                call.send(new ClusterCalls.Relayed(Json.write(item)));
            }

            @Override
            public boolean isOpen() {
                return call.isOpen();
            }
        };
        router.serve(caller, new Request(Protocol.VERSION, "", request.action(), arguments), relayed, call::isOpen);
    }

    private void passOn(Caller caller, ClusterCalls.Relay request, Call<ClusterCalls.Relayed> call) {
        ClusterView target = federation.named(request.cluster());
        RemoteDaemon next = federation.towards(target);
        String hop = StringUtils.substringBefore(target.path(), "/");
        boolean admin = caller.role() == Role.ADMIN;
        String account = admin ? null : caller.account();
        String rest = StringUtils.substringAfter(target.path(), "/");
        ClusterCalls.Relay onward =
                new ClusterCalls.Relay(rest, request.action(), request.arguments(), account, !admin && account == null);
        try (InvokedClient client = next.connect();
                Timers watch = new Timers("relay")) {
            watch.every(Duration.ofSeconds(1), () -> {
                if (!call.isOpen()) {
                    IOUtils.closeQuietly(client);
                }
            });
            client.call(next.token(), ClusterCalls.RELAY, onward, item -> call.send(printable(item)));
        } catch (IOException e) {
            throw Refusal.failed(hop + ": " + RemoteDaemon.explain(e) + " See: scmt clusters");
        } catch (Refusal refusal) {
            throw new Refusal(refusal.code(), hop + ": " + Text.line(refusal.getMessage(), 1000));
        }
    }

    /** Only top-level strings are cleaned, because job items have no nested fields. */
    private static ClusterCalls.Relayed printable(ClusterCalls.Relayed relayed) {
        try {
            Map<String, Object> fields = new LinkedHashMap<>(Json.CODEC.mapFrom(relayed.item()));
            fields.replaceAll((name, value) -> value instanceof String text ? Text.printable(text) : value);
            return new ClusterCalls.Relayed(Json.write(fields));
        } catch (IOException e) {
            throw Refusal.failed("Its answer is not valid.");
        }
    }
}
