package org.scmt.daemon.rpc.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.jr.ob.JSON;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.scmt.invoked.Json;
import org.scmt.invoked.Refusal;
import org.scmt.invoked.Reply;

/** One HTTP request and its response. */
record Exchange(HttpExchange http) {
    static final String JSON = "application/json";
    static final String BYTES = "application/octet-stream";
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; "
                    + "form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    /** The body of a refusal. */
    record Fault(Reply.Reason error) {}

    String path() {
        return Objects.requireNonNullElse(http.getRequestURI().getPath(), "");
    }

    boolean isGet() {
        return http.getRequestMethod().equals("GET");
    }

    boolean isPost() {
        return http.getRequestMethod().equals("POST");
    }

    String header(String name) {
        return Objects.requireNonNullElse(http.getRequestHeaders().getFirst(name), "");
    }

    Map<String, String> query() {
        return form(Objects.requireNonNullElse(http.getRequestURI().getRawQuery(), ""));
    }

    static Map<String, String> form(String encoded) {
        Map<String, String> fields = new HashMap<>();
        try {
            for (String field : StringUtils.split(encoded, '&')) {
                String[] parts = field.split("=", 2);
                String value = parts.length == 1 ? "" : parts[1];
                fields.put(URLDecoder.decode(parts[0], UTF_8), URLDecoder.decode(value, UTF_8));
            }
        } catch (IllegalArgumentException e) {
            throw Refusal.badInput("A % in the request is not a valid escape. Write it as %25.");
        }
        return fields;
    }

    /** Reads at most one byte more than the limit, so that the caller can detect a body that is too large. */
    byte[] body(int limit) throws IOException {
        return http.getRequestBody().readNBytes(limit + 1);
    }

    Exchange with(String header, String value) {
        http.getResponseHeaders().set(header, value);
        return this;
    }

    void redirect(String path) throws IOException {
        with("Location", path).send(303, "text/plain", "See " + path + "\n");
    }

    void refuse(int status, Refusal refusal) throws IOException {
        if (hasBegun()) {
            throw new IOException("the answer was interrupted", refusal);
        }
        Fault fault = new Fault(new Reply.Reason(refusal.code().toString(), refusal.getMessage()));
        send(status, JSON, Json.write(fault) + "\n");
    }

    /** Starts a response of unknown length. */
    OutputStream begin(int status, String type) throws IOException {
        describe(type);
        http.sendResponseHeaders(status, 0);
        return http.getResponseBody();
    }

    boolean hasBegun() {
        return http.getResponseCode() > 0;
    }

    private void describe(String type) {
        http.getResponseHeaders().putIfAbsent("Content-Security-Policy", List.of(POLICY));
        with("Content-Type", type + "; charset=utf-8")
                .with("X-Content-Type-Options", "nosniff")
                .with("Referrer-Policy", "same-origin")
                .with("Cache-Control", "no-store");
    }

    void send(int status, String type, String text) throws IOException {
        send(status, type, text.getBytes(UTF_8));
    }

    void send(int status, String type, byte[] body) throws IOException {
        describe(type);
        boolean head = http.getRequestMethod().equals("HEAD");
        http.sendResponseHeaders(status, head ? -1 : body.length);
        if (!head) {
            http.getResponseBody().write(body);
            http.getResponseBody().flush();
        }
    }
}
