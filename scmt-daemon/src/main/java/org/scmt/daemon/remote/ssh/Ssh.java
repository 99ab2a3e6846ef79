package org.scmt.daemon.remote.ssh;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.NetworkChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.PublicKey;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jdk.net.ExtendedSocketOptions;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.future.ConnectFuture;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.AttributeRepository;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.io.nio2.Nio2Session;
import org.apache.sshd.common.keyprovider.FileKeyPairProvider;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.core.CoreModuleProperties;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Ipv4;

/** Opens sessions. */
public final class Ssh implements Closeable {
    private static final Duration CONNECT_LIMIT = Duration.ofMillis(2500);
    private static final Duration LOGIN_LIMIT = Duration.ofSeconds(60);
    private static final Pattern PUNISHING = Pattern.compile("SSH-2.0-OpenSSH_(9\\.[89]|[1-9][0-9]+\\.).*");
    private static final AttributeRepository.AttributeKey<Predicate<PublicKey>> TRUST =
            new AttributeRepository.AttributeKey<>();

    private final SshClient client = SshClient.setUpDefaultClient();
    private final @Nullable InetSocketAddress from;

    /**
     * Who logs in, and how. The keys are offered before the password.
     *
     * @param hostKey the only host key to accept, or null for the first login
     */
    public record Login(
            String user,
            List<KeyPair> keys,
            @Nullable String password,
            @Nullable String hostKey) {
        @Override
        public String toString() {
            return user;
        }
    }

    /** Connects from the given address. If it is empty, the system chooses one. */
    public Ssh(Optional<Ipv4> from) throws IOException {
        this.from = from.map(address -> address.atPort(0)).orElse(null);
        // root's ~/.ssh must not apply to boards.
        client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
        client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
        client.setServerKeyVerifier((session, address, key) ->
                session.getConnectionContext().getAttribute(TRUST).test(key));
        // The pinned key is the Ed25519 one. Post-quantum key exchanges take seconds in Java on a board.
        client.setSignatureFactories(preferring("ssh-ed25519", client.getSignatureFactories()));
        client.setKeyExchangeFactories(preferring("curve25519-sha256", client.getKeyExchangeFactories()));
        client.setCipherFactories(preferring(quickestCipher(), client.getCipherFactories()));
        CoreModuleProperties.TCP_NODELAY.set(client, true);
        // The heartbeat keeps only a node's first session busy, and a command may be silent for hours.
        CoreModuleProperties.IDLE_TIMEOUT.set(client, Duration.ZERO);
        CoreModuleProperties.WINDOW_SIZE.set(client, 128L * 1024);
        CoreModuleProperties.NIO_WORKERS.set(client, 2);
        CoreModuleProperties.PREFERRED_AUTHS.set(client, "publickey,password,keyboard-interactive");
        client.start();
    }

    /** A Raspberry Pi older than the Pi 5 has no AES instructions. */
    private static String quickestCipher() throws IOException {
        Matcher aes = Pattern.compile("\\baes\\b").matcher(Files.readString(Path.of("/proc/cpuinfo")));
        return aes.find() ? "aes128-gcm@openssh.com" : "chacha20-poly1305@openssh.com";
    }

    private static <T extends NamedResource> List<T> preferring(String name, List<T> choices) {
        return choices.stream()
                .sorted(Comparator.comparing(choice -> !choice.getName().equals(name)))
                .toList();
    }

    public static KeyPair readKey(Path file) throws IOException {
        try {
            return new FileKeyPairProvider(file).loadKeys(null).iterator().next();
        } catch (RuntimeException e) {
            throw new IOException(file + " is not a private key without a passphrase", e);
        }
    }

    /** Formats the key as in authorized_keys. */
    public static String format(PublicKey key) {
        return PublicKeyEntry.toString(key);
    }

    public Session open(InetSocketAddress address, Login login) throws SshFailure {
        AtomicBoolean askedForPassword = new AtomicBoolean(login.password() == null);
        AtomicBoolean wrongHost = new AtomicBoolean();
        Predicate<PublicKey> trust = key -> {
            wrongHost.set(login.hostKey() != null && !login.hostKey().equals(format(key)));
            return !wrongHost.get();
        };
        ClientSession session = connect(address, login.user(), trust);
        try {
            login.keys().forEach(session::addPublicKeyIdentity);
            session.setPasswordIdentityProvider(context -> {
                askedForPassword.set(true);
                return Stream.ofNullable(login.password()).toList();
            });
            session.auth().verify(LOGIN_LIMIT);
            return new Session(session);
        } catch (IOException | IllegalStateException e) {
            session.close(true);
            boolean refused = e instanceof SshException ssh
                    && ssh.getDisconnectCode() == SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE;
            SshFailure.Kind kind = wrongHost.get()
                    ? SshFailure.Kind.WRONG_HOST
                    : !refused
                            ? SshFailure.Kind.NO_SSH
                            : askedForPassword.get() ? SshFailure.Kind.REFUSED : SshFailure.Kind.KEYS_ONLY;
            String version = String.valueOf(session.getServerVersion());
            throw new SshFailure(kind, PUNISHING.matcher(version).matches(), e);
        }
    }

    /** The key that a host proves to own. No login is tried. */
    public String hostKeyOf(InetSocketAddress address) throws SshFailure {
        CompletableFuture<String> key = new CompletableFuture<>();
        ClientSession session = connect(address, "none", shown -> key.complete(format(shown)));
        try {
            session.addCloseFutureListener(closed -> key.completeExceptionally(new EOFException()));
            return key.orTimeout(LOGIN_LIMIT.toSeconds(), TimeUnit.SECONDS).join();
        } catch (CompletionException e) {
            throw new SshFailure(SshFailure.Kind.NO_SSH, false, e);
        } finally {
            session.close(true);
        }
    }

    private ClientSession connect(InetSocketAddress address, String user, Predicate<PublicKey> trust)
            throws SshFailure {
        try {
            ConnectFuture connecting =
                    client.connect(user, address, AttributeRepository.ofKeyValuePair(TRUST, trust), from);
            ClientSession session = connecting.verify(CONNECT_LIMIT).getSession();
            probeWhenQuiet(((Nio2Session) session.getIoSession()).getSocket());
            return session;
        } catch (IOException e) {
            throw new SshFailure(SshFailure.Kind.NO_SSH, false, e);
        }
    }

    /**
     * Enables TCP keep-alive, because a board that loses power sends nothing, and the heartbeat watches only finished
     * logins. A wait then ends with a reset once the board has rebooted, or else after half a minute.
     */
    private static void probeWhenQuiet(NetworkChannel socket) throws IOException {
        socket.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, 6)
                .setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, 2)
                .setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, 12)
                .setOption(StandardSocketOptions.SO_KEEPALIVE, true);
    }

    @Override
    public void close() {
        client.stop();
    }
}
