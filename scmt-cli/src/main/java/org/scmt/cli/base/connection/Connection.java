package org.scmt.cli.base.connection;

import java.io.Closeable;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Layout;
import org.scmt.api.operations.MembershipCalls;
import org.scmt.invoked.Action;
import org.scmt.invoked.CertificatePin;
import org.scmt.invoked.InvokedClient;
import org.scmt.invoked.Protocol;
import org.scmt.invoked.Refusal;

/** One connection, made at the first call. It finds the daemon and the token by itself. */
public final class Connection implements Closeable {

    private final Map<String, String> environment;
    private final InetSocketAddress daemon;
    private volatile @Nullable InvokedClient client;

    public Connection(Map<String, String> environment, InetSocketAddress daemon) {

        this.environment = environment;
        this.daemon = daemon;
    }

    /** A second connection, for calls made while this one waits for its answer. */
    public Connection another() {
        return new Connection(environment, daemon);
    }

    /** With the daemon's address, this is all that another process needs to call as this one does. */
    public Map<String, String> environment() {
        return environment;
    }

    public InetSocketAddress daemon() {
        return daemon;
    }

    private Layout layout() {
        return Layout.of(environment);
    }

    public <A extends Record, I extends Record> void call(Action<A, I> action, A arguments, Consumer<I> items) {
        callWithBytes(action, arguments, new byte[0], (item, bytes) -> items.accept(item));
    }

    /** As {@link #call}, with bytes attached to the request and to each item. */
    public <A extends Record, I extends Record> void callWithBytes(
            Action<A, I> action, A arguments, byte[] attachment, BiConsumer<I, byte[]> items) {
        try {
            InvokedClient open = client;
            if (open == null) {
                open = isRemote() ? connectRemotely() : new InvokedClient(daemon, null);
                client = open;
            }
            open.callWithBytes(token(action), action, arguments, attachment, items);
        } catch (SSLHandshakeException e) {
            throw new Refusal(
                    Refusal.Code.DENIED,
                    "Nothing was sent to SCMT_HOST: " + e.getMessage()
                            + ". Compare SCMT_CERTIFICATE with 'scmt certificate' on the master.");
        } catch (ConnectException | UnknownHostException e) {
            if (isRemote()) {
                throw new NoDaemon(
                        "Cannot reach " + environment.get("SCMT_HOST")
                                + ". Is remote.address set on the master, and scmtd running?",
                        e);
            }
            throw new NoDaemon(
                    "scmtd is not running. Start it with 'sudo systemctl start scmtd', or the first time with 'sudo scmt init'. "
                            + "If it has failed, 'sudo journalctl -u scmtd' says why.",
                    e);
        } catch (IOException e) {
            throw new NoDaemon(
                    "Lost scmtd (" + e.getMessage()
                            + "). Its work goes on when it is back; see: systemctl status scmtd",
                    e);
        }
    }

    public boolean isRemote() {
        return !environment.getOrDefault("SCMT_HOST", "").isBlank();
    }

    public String remoteHost() {
        return environment.getOrDefault("SCMT_HOST", "").strip().split(":", -1)[0];
    }

    private InvokedClient connectRemotely() throws IOException {
        Matcher host = Pattern.compile("([\\w.-]+)(?::([1-5]?[0-9]{1,4}))?")
                .matcher(environment.getOrDefault("SCMT_HOST", "").strip());
        String fingerprint = environment.getOrDefault("SCMT_CERTIFICATE", "");
        if (!host.matches() || fingerprint.isBlank()) {
            throw Refusal.badInput(
                    "Set SCMT_HOST to HOST or HOST:PORT, and SCMT_CERTIFICATE to what 'scmt certificate' prints on the master.");
        }
        int port = host.group(2) == null ? Protocol.TLS_PORT : Integer.parseInt(host.group(2));
        return new InvokedClient(new InetSocketAddress(host.group(1), port), new CertificatePin(fingerprint));
    }

    private String token(Action<?, ?> action) throws IOException {
        String given = environment.getOrDefault("SCMT_TOKEN", "").strip();
        if (!given.isEmpty()) {
            return given;
        }
        List<Path> files = new ArrayList<>();
        // This machine's own tokens must not be sent to another master.
        if (!isRemote()) {
            files.add(
                    action.name().equals(MembershipCalls.REGISTER_DEVICE.name())
                            ? layout().hookToken()
                            : layout().adminToken());
        }
        files.add(Path.of(environment.getOrDefault("HOME", "/"), ".config/scmt/token"));
        for (Path file : files) {
            if (Files.isReadable(file)) {
                return Files.readString(file).strip();
            }
        }
        throw new Refusal(
                Refusal.Code.DENIED,
                "You have no token. Run this with sudo, or as a user that 'sudo scmt user add NAME' has made.");
    }

    @Override
    public void close() throws IOException {
        InvokedClient open = client;
        client = null;
        if (open != null) {
            open.close();
        }
    }
}
