package org.scmt.daemon.rpc.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Serves the dashboard's files from the jars. */
final class DashboardFiles {
    private static final Pattern OWN = Pattern.compile("/((?:pages/)?[a-z]+\\.(js|css))");
    private static final Map<String, String> LIBRARY = Map.of(
            "/uplot.js", "/META-INF/resources/webjars/uplot/1.6.30/dist/uPlot.esm.js",
            "/uplot.css", "/META-INF/resources/webjars/uplot/1.6.30/dist/uPlot.min.css");

    private static final String LOGIN_POLICY =
            "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; form-action 'self'; frame-ancestors 'none'";

    private DashboardFiles() {}

    /** Returns false if there is no such file. */
    static boolean serve(Exchange exchange) throws IOException {
        String path = exchange.path();
        Optional<String> text = path.equals("/")
                ? read("/dashboard/index.html")
                : OWN.matcher(path).matches()
                        ? read(LIBRARY.getOrDefault(path, "/dashboard" + path))
                        : Optional.empty();
        if (text.isPresent()) {
            String type = path.endsWith(".js") ? "text/javascript" : path.endsWith(".css") ? "text/css" : "text/html";
            exchange.send(200, type, text.get());
        }
        return text.isPresent();
    }

    /** The page has inline style and script, as other files need a login. The complaint must be trusted plain text. */
    static void login(Exchange exchange, int status, String complaint) throws IOException {
        String page = read("/dashboard/login.html").orElseThrow().replace("{{complaint}}", complaint);
        exchange.with("Content-Security-Policy", LOGIN_POLICY).send(status, "text/html", page);
    }

    private static Optional<String> read(String resource) throws IOException {
        try (InputStream file = DashboardFiles.class.getResourceAsStream(resource)) {
            return file == null ? Optional.empty() : Optional.of(new String(file.readAllBytes(), UTF_8));
        }
    }
}
