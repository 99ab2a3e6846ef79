package org.scmt.daemon.federation;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.api.federation.ClusterCalls;
import org.scmt.daemon.rpc.access.Tokens;
import org.scmt.invoked.CertificatePin;
import org.scmt.invoked.InvokedClient;
import org.scmt.invoked.Protocol;
import org.scmt.invoked.Refusal;

/** Another daemon: where it is, which certificate it must show, and the token for it. */
public record RemoteDaemon(String url, String certificate, String token) {
    /** A busy daemon sends a keep-alive every five seconds. */
    private static final Duration TIMEOUT = Duration.ofSeconds(Protocol.PULSE_SECONDS + 2);

    private static final Pattern URL =
            Pattern.compile("(?i)(?:(scmt|https)://)?([a-z0-9][a-z0-9._-]{0,250})(?::([1-5]?[0-9]{1,4}))?/?");

    /** Takes HOST, scmt://HOST:PORT or the dashboard's URL. If no fingerprint is given, fetches it from the host. */
    static RemoteDaemon typed(String url, @Nullable String certificate, String token) throws IOException {
        InetSocketAddress address = addressOf(url);
        String fingerprint = certificate == null
                ? CertificatePin.shownAt(address, TIMEOUT)
                : certificate.strip().replace(":", "").toLowerCase(Locale.ROOT);
        if (!fingerprint.matches("\\p{XDigit}{64}")) {
            throw Refusal.badInput("A certificate is the 64 digits that 'scmt certificate' prints on that master.");
        }
        if (!token.strip().matches("\\p{Graph}{1,200}")) {
            throw Refusal.badInput("Give one token alone, from 'scmt token create --role viewer' on that master.");
        }
        String host = address.getHostString().toLowerCase(Locale.ROOT);
        return new RemoteDaemon("scmt://" + host + ":" + address.getPort(), fingerprint, token.strip());
    }

    private static InetSocketAddress addressOf(String url) {
        Matcher parts = URL.matcher(url.strip());
        if (!parts.matches()) {
            throw Refusal.badInput(Text.quote(url)
                    + " is not a master's address. Write scmt://HOST or scmt://HOST:PORT, which is always TLS.");
        }
        int port = parts.group(3) == null ? Protocol.TLS_PORT : Integer.parseInt(parts.group(3));
        return new InetSocketAddress(
                parts.group(2), port == Protocol.WEB_TLS_PORT || port == Protocol.WEB_PORT ? Protocol.TLS_PORT : port);
    }

    /** How another observer reaches this daemon. */
    ClusterCalls.Way way() {
        return new ClusterCalls.Way(url, certificate, Tokens.passFor(token));
    }

    public InvokedClient connect() throws IOException {
        return new InvokedClient(addressOf(url), new CertificatePin(certificate), TIMEOUT, Protocol.MAX_PACKET_BYTES);
    }

    public static String explain(Exception failure) {
        if (failure instanceof SSLHandshakeException
                && ExceptionUtils.indexOfType(failure, CertificateException.class) >= 0) {
            return "It shows another certificate than the pinned one.";
        }
        if (failure instanceof Refusal refusal) {
            return refusal.code() == Refusal.Code.DENIED
                    ? "It refuses the token."
                    : Text.line(refusal.getMessage(), 300);
        }
        String why = failure instanceof UnknownHostException ? "unknown host" : String.valueOf(failure.getMessage());
        return "It does not answer (" + Text.line(why, 100) + ").";
    }

    @Override
    public String toString() {
        return url;
    }
}
