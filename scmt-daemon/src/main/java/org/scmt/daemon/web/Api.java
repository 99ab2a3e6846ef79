package org.scmt.daemon.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.scmt.api.Actions;
import org.scmt.api.QueryAnswer;
import org.scmt.daemon.access.Caller;
import org.scmt.daemon.actions.Router;
import org.scmt.invoked.Json;
import org.scmt.invoked.Protocol;
import org.scmt.invoked.Refusal;

/** Turns requests into actions, and their items into answers. */
record Api(Router router) {
    /** Returns false if there is no such path. */
    boolean serve(Exchange exchange, Caller caller) throws IOException {
        String path = exchange.path();
        Endpoint endpoint = Endpoint.ALL.stream()
                .filter(one -> one.path().equals(path))
                .findAny()
                .orElse(null);
        if (endpoint != null) {
            if (allows(exchange, endpoint.reads())) {
                Object arguments = endpoint.reads() ? endpoint.typed(exchange.query()) : json(exchange);
                exchange.send(
                        200, Exchange.JSON, Json.write(router.answer(caller, endpoint.action(), arguments)) + "\n");
            }
        } else if (path.equals(Endpoint.BASE + "query")) {
            if (allows(exchange, false)) {
                query(exchange, caller);
            }
        } else if (path.equals("/metrics")) {
            if (allows(exchange, true)) {
                exchange.send(
                        200,
                        "text/plain; version=0.0.4",
                        router.answer(caller, Actions.PROMETHEUS, Map.of())
                                .get(0)
                                .message());
            }
        } else if (path.equals(Endpoint.BASE + "openapi.json")) {
            if (allows(exchange, true)) {
                exchange.send(200, Exchange.JSON, OpenApi.document() + "\n");
            }
        } else {
            return false;
        }
        return true;
    }

    private static boolean allows(Exchange exchange, boolean reads) throws IOException {
        String method = reads ? "GET" : "POST";
        boolean allowed = reads ? exchange.isGet() : exchange.isPost();
        if (!allowed) {
            exchange.with("Allow", method).refuse(405, Refusal.badInput("Use " + method + " here."));
        }
        return allowed;
    }

    private void query(Exchange exchange, Caller caller) throws IOException {
        byte[] xml = exchange.body(QueryAnswer.MAX_QUERY_BYTES);
        QueryAnswer answer = router.answer(caller, Actions.QUERY, Map.of("xml", new String(xml, UTF_8)))
                .get(0);
        exchange.send(
                answer.success() ? 200 : xml.length > QueryAnswer.MAX_QUERY_BYTES ? 413 : 400,
                "application/xml",
                answer.xml());
    }

    private static Object json(Exchange exchange) throws IOException {
        byte[] body = exchange.body(Protocol.MAX_PACKET_BYTES);
        if (body.length > Protocol.MAX_PACKET_BYTES) {
            throw Refusal.badInput("A body may be at most 1 MiB long.");
        }
        try {
            return body.length == 0 ? Map.of() : Objects.requireNonNullElse(Json.CODEC.mapFrom(body), Map.of());
        } catch (IOException e) {
            throw Refusal.badInput("The body is one JSON object. See: " + Endpoint.BASE + "openapi.json");
        }
    }
}
