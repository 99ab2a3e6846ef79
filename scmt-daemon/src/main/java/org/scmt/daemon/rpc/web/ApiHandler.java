package org.scmt.daemon.rpc.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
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
                Consumer<Record> add =
                        item -> array.add(array.isEmpty() ? "[" : ",").add(Json.write(item));
                router.answer(caller, endpoint.action(), arguments, add::accept);
                array.add(array.isEmpty() ? "[]\n" : "]\n").end();
            }
        } else if (path.equals(Endpoint.BASE + "query")) {
            if (allows(exchange, false)) {
                query(exchange, caller);
            }
        } else if (path.equals(Endpoint.OUTPUT.path())) {
            if (allows(exchange, true)) {
                StreamedResponse bytes = new StreamedResponse(exchange, 200, Exchange.BYTES);
                Object arguments = Endpoint.OUTPUT.typed(exchange.query());
                Base64.Decoder base64 = Base64.getDecoder();
                router.answer(caller, JobCalls.OUTPUT, arguments, piece -> bytes.add(base64.decode(piece.data())));
                bytes.end();
            }
        } else if (path.equals("/metrics")) {
            if (allows(exchange, true)) {
                StreamedResponse text = new StreamedResponse(exchange, 200, "text/plain; version=0.0.4");
                router.answer(caller, MetricCalls.PROMETHEUS, Map.of(), page -> text.add(page.message()));
                text.end();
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
        router.answer(caller, MetricCalls.QUERY, Map.of("xml", new String(xml, UTF_8)), answer -> {
            int status = answer.success() ? 200 : ifRefused;
            new StreamedResponse(exchange, status, "application/xml")
                    .add(answer.xml())
                    .end();
        });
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
