package org.scmt.daemon.monitoring.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;
import org.apache.commons.lang3.StringUtils;
import org.scmt.invoked.Json;

/** Posts each notification as JSON: in full, or in the format that a chat service requires. */
final class WebhookChannel implements Channel {
    private static final Pattern DISCORD_PATH = Pattern.compile("/api/(v[0-9]+/)?webhooks/[0-9]+/[\\w-]+/?");
    private static final int DISCORD_LIMIT = 2000;

    private final URI address;

    WebhookChannel(URI address) {
        this.address = address;
    }

    @Override
    public String name() {
        return "webhook";
    }

    @Override
    public String bodyOf(Notification notification) {
        if (DISCORD_PATH.matcher(address.getPath()).matches()) {
            return Json.write(Map.of(
                    "content",
                    StringUtils.abbreviate(notification.text(), DISCORD_LIMIT),
                    "allowed_mentions",
                    Map.of("parse", List.of())));
        }
        if (address.getHost().startsWith("hooks.slack")) {
            // In Slack, <!channel> in text from a node would notify everybody.
            String text = notification
                    .text()
                    .replace("&", "&amp;")
                    .replace("<", "&lt;")
                    .replace(">", "&gt;");
            return Json.write(
                    new Notification(notification.cluster(), notification.subject(), text, notification.alerts()));
        }
        return Json.write(notification);
    }

    @Override
    public void deliver(String subject, String body) throws IOException {
        HttpURLConnection post = (HttpURLConnection) address.toURL().openConnection();
        byte[] bytes = body.getBytes(UTF_8);
        int status;
        try {
            post.setConnectTimeout((int) TIMEOUT.toMillis());
            post.setReadTimeout((int) TIMEOUT.toMillis());
            post.setInstanceFollowRedirects(false);
            post.setDoOutput(true);
            post.setRequestProperty("Content-Type", "application/json");
            if (address.getUserInfo() != null) {
                post.setRequestProperty(
                        "Authorization",
                        "Basic "
                                + Base64.getEncoder()
                                        .encodeToString(address.getUserInfo().getBytes(UTF_8)));
            }
            post.setFixedLengthStreamingMode(bytes.length);
            post.getOutputStream().write(bytes);
            status = post.getResponseCode();
        } catch (HttpRetryException e) {
            status = e.responseCode();
        } catch (IOException e) {
            // The exception's message may contain the secret URL.
            throw new IOException("cannot reach " + address.getHost() + " (" + causeOf(e) + ")");
        } finally {
            post.disconnect();
        }
        if (status / 100 != 2) {
            throw new IOException(address.getHost() + " answered with status " + status);
        }
    }

    private static String causeOf(IOException e) {
        return Map.of(
                        UnknownHostException.class,
                        "no such host",
                        ConnectException.class,
                        "the connection was refused",
                        SocketTimeoutException.class,
                        "no answer in time",
                        SSLHandshakeException.class,
                        "TLS failed; is its certificate trusted?")
                .getOrDefault(e.getClass(), e.getClass().getSimpleName());
    }
}
