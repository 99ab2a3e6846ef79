package org.scmt.daemon.nodes.links;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.KeyPair;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.scmt.api.base.Mac;
import org.scmt.api.base.ShellWords;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.config.Credential;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.remote.ssh.Session;
import org.scmt.daemon.remote.ssh.Ssh;
import org.scmt.daemon.remote.ssh.SshFailure;

/** Finds a credential that gives root on a board that we do not know yet. */
final class FirstLogin {
    static final String ACCOUNT = "scmt";
    static final Duration COMMAND_LIMIT = Duration.ofMinutes(5);

    /** OpenSSH's penalty for a failed login expires after this time. */
    private static final Duration PENALTY = Duration.ofSeconds(5);

    private final Ssh ssh;
    private final Keyring keyring;
    private final Scripts scripts;
    private final InetSocketAddress address;
    private final PasswordChange passwordChange;
    private final Set<String> remarks = new LinkedHashSet<>();

    /** A session, and how to become root in it. */
    record Root(Session session, List<String> sudo, String input) implements AutoCloseable {
        Result run(List<String> command) throws IOException {
            List<String> words = Stream.concat(sudo.stream(), command.stream()).toList();
            return session.run(ShellWords.forAnyShell(words), input, COMMAND_LIMIT);
        }

        Root through(List<String> wrapper) {
            return new Root(
                    session, Stream.concat(wrapper.stream(), sudo.stream()).toList(), input);
        }

        @Override
        public void close() {
            session.close();
        }

        @Override
        public String toString() {
            return "Root" + sudo;
        }
    }

    FirstLogin(Ssh ssh, Keyring keyring, Scripts scripts, Mac mac, InetSocketAddress address) {
        this.ssh = ssh;
        this.keyring = keyring;
        this.scripts = scripts;
        this.address = address;
        this.passwordChange = keyring.passwordChange(mac);
    }

    /**
     * Tries SCMT's own account, which a prepared card has, and then the credentials in order.
     *
     * @param hasBeenNode whether the card is known to have the console password instead of a factory password
     * @param refused the logins this board has refused; new ones are added. Each costs seconds, so they go last.
     */
    Root open(boolean hasBeenNode, Set<Credential> refused) throws LoginFailure {
        Credential console = new Credential(ACCOUNT, passwordChange.password(), null);
        Credential own = hasBeenNode ? console : new Credential(ACCOUNT, null, null);
        List<Credential> credentials = Stream.of(
                        List.of(own), passwordChange.stored(), keyring.credentials(), List.of(console))
                .flatMap(List::stream)
                .distinct()
                .sorted(Comparator.comparing(refused::contains))
                .toList();
        boolean firstFailure = refused.isEmpty();
        for (Credential credential : credentials) {
            try {
                return logIn(credential, true);
            } catch (SshFailure failure) {
                if (failure.kind() == SshFailure.Kind.NO_SSH) {
                    throw LoginFailure.noSsh();
                }
                if (failure.kind() == SshFailure.Kind.KEYS_ONLY) {
                    remarks.add(
                            "it takes no passwords: put the output of 'scmt key' in its user-data, or use 'scmt prepare-card'");
                }
                Timers.sleep(failure.serverPunishes() && !firstFailure ? PENALTY : Duration.ZERO);
            } catch (LoginFailure noRoot) {
                remarks.add(noRoot.getMessage());
            } catch (IOException e) {
                throw LoginFailure.noSsh();
            }
            firstFailure = false;
            refused.add(credential);
        }
        throw LoginFailure.lasting(
                "No credential works" + (remarks.isEmpty() ? "" : " (" + String.join("; ", remarks) + ")"),
                keyring.advice());
    }

    private Root logIn(Credential credential, boolean mayChangePassword) throws IOException, LoginFailure {
        Session session =
                ssh.open(address, new Ssh.Login(credential.user(), keys(credential), credential.password(), null));
        Credential changed;
        try {
            Result result = Result.QUIET_SUCCESS;
            for (Root plain : waysToRoot(session, credential)) {
                Root way = plain;
                result = way.run(List.of("true"));
                if (result.output().contains("must have a tty")) {
                    way = plain.through(Scripts.bash(scripts.withTerminal()));
                    result = way.run(List.of("true"));
                }
                if (result.passed()) {
                    return way;
                }
            }
            if (!mayChangePassword || !PasswordChange.isDemandedBy(result)) {
                String said = withoutPassword(result.lastLine(), credential);
                throw LoginFailure.lasting(credential.user() + " logs in but cannot be root: " + said, "");
            }
            changed = passwordChange.perform(session, credential);
        } catch (IOException | LoginFailure e) {
            session.close();
            throw e;
        }
        session.close();
        return logIn(changed, false);
    }

    private List<KeyPair> keys(Credential credential) {
        List<KeyPair> keys = new ArrayList<>(List.of(keyring.masterKey()));
        if (credential.key() != null) {
            try {
                keys.add(0, Ssh.readKey(credential.key()));
            } catch (IOException e) {
                remarks.add(String.valueOf(e.getMessage()));
            }
        }
        return keys;
    }

    /** Tries sudo instead of parsing its prompts, which differ between versions. */
    private static List<Root> waysToRoot(Session session, Credential credential) {
        if (credential.user().equals("root")) {
            return List.of(new Root(session, List.of(), ""));
        }
        Root free = new Root(session, List.of("env", "LC_ALL=C", "sudo", "-n"), "");
        Root asked =
                new Root(session, List.of("env", "LC_ALL=C", "sudo", "-S", "-p", ""), credential.password() + "\n");
        return credential.password() == null ? List.of(free) : List.of(free, asked);
    }

    private static String withoutPassword(String said, Credential credential) {
        String password = credential.password();
        // Masking a password that equals the user name would reveal it.
        return password == null || password.isEmpty() || password.equals(credential.user())
                ? said
                : said.replace(password, "...");
    }
}
