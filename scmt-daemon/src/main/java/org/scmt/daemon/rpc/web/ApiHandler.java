package org.scmt.daemon.rpc.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import org.scmt.api.batch.JobCalls;
import org.scmt.api.monitoring.MetricCalls;
import org.scmt.api.monitoring.QueryAnswer;
import org.scmt.daemon.rpc.access.Caller;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Json;
import org.scmt.invoked.Protocol;
import org.scmt.invoked.Refusal;
import org.scmt.invoked.server.Packets;

/** Turns HTTP requests into actions, and the actions' items into responses. */
record ApiHandler(Router router) {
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
                StreamedResponse array = new StreamedResponse(exchange, 200, Exchange.JSON);
                router.answer(
                        caller,
                        endpoint.action(),
                        arguments,
                        item -> array.add(array.isEmpty() ? "[" : ",").add(Json.write(item)));
                array.add(array.isEmpty() ? "[]\n" : "]\n").end();
            }
        } else if (path.equals(Endpoint.BASE + "query")) {
            if (allows(exchange, false)) {
                query(exchange, caller);
            }
        } else if (path.equals(Endpoint.OUTPUT.path())) {
            if (allows(exchange, true)) {
                StreamedResponse bytes = new StreamedResponse(exchange, 200, Exchange.BYTES);
                router.answer(
                        caller,
                        JobCalls.OUTPUT,
                        Endpoint.OUTPUT.typed(exchange.query()),
                        piece -> bytes.add(Base64.getDecoder().decode(piece.data())));
                bytes.end();
            }
        } else if (path.equals("/metrics")) {
            if (allows(exchange, true)) {
                router.answer(
                        caller,
                        MetricCalls.PROMETHEUS,
                        Map.of(),
                        page -> new StreamedResponse(exchange, 200, "text/plain; version=0.0.4")
                                .add(page.message())
                                .end());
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
        int ifRefused = xml.length > QueryAnswer.MAX_QUERY_BYTES ? 413 : 400;
        router.answer(
                caller,
                MetricCalls.QUERY,
                Map.of("xml", new String(xml, UTF_8)),
                answer -> new StreamedResponse(exchange, answer.success() ? 200 : ifRefused, "application/xml")
                        .add(answer.xml())
                        .end());
    }

    private static Object json(Exchange exchange) throws IOException {
        byte[] body = exchange.body(Protocol.MAX_PACKET_BYTES);
        if (body.length > Protocol.MAX_PACKET_BYTES) {
            throw Refusal.badInput("A body may be at most 1 MiB long.");
        }
        try {
            return body.length == 0 ? Map.of() : Objects.requireNonNullElse(Packets.object(body), Map.of());
        } catch (IOException e) {
            throw Refusal.badInput("The body is one JSON object. See: " + Endpoint.BASE + "openapi.json");
        }
    }
}
