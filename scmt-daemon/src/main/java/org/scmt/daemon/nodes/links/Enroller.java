package org.scmt.daemon.nodes.links;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.function.Predicate;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.api.base.ShellWords;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.config.Credential;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.devices.Enrolment;
import org.scmt.daemon.nodes.devices.Facts;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.remote.ssh.Ssh;
import org.scmt.invoked.Refusal;

/** Enrols a stock board: creates its account, keys and stamp. bootstrap/enrol.sh does the work. */
public final class Enroller {
    private static final int SILENCE_MILLIS = 700;
    private static final int NO_SUCH_COMMAND = 127;
    private static final int TOO_EARLY = 75;

    private final Ssh ssh;
    private final Keyring keyring;
    private final Scripts scripts;
    private final Devices devices;
    private final String clusterName;
    private final Predicate<Ipv4> isTaken;

    public Enroller(
            Ssh ssh, Keyring keyring, Scripts scripts, Devices devices, String clusterName, Predicate<Ipv4> isTaken) {
        this.isTaken = isTaken;
        this.ssh = ssh;
        this.keyring = keyring;
        this.scripts = scripts;
        this.devices = devices;
        this.clusterName = clusterName;
    }

    /** If this is interrupted, the board is not recognised, and is enrolled again under the same id. */
    Enrolment enrol(Mac mac, InetSocketAddress address, boolean hasBeenNode, Set<Credential> refused)
            throws LoginFailure {
        try (FirstLogin.Root root = new FirstLogin(ssh, keyring, scripts, mac, address).open(hasBeenNode, refused)) {
            Result facts = root.session()
                    .run(ShellWords.forAnyShell(Scripts.bash(scripts.facts())), "", FirstLogin.COMMAND_LIMIT);
            String report = facts.exit() == NO_SUCH_COMMAND ? "lacks Bash" : passed(facts);
            String lacking = Facts.values(report, "lacks", "[\\w. ]{1,30}").collect(joining(" and "));
            if (!lacking.isEmpty()) {
                throw LoginFailure.lasting(
                        "Its system (" + Facts.parse(report).system() + ") lacks " + Text.line(lacking, 100)
                                + ", so it is not supported and was left untouched",
                        "install that on it, or flash another system.");
            }
            if (Facts.values(report, "mac", mac.toString()).findAny().isEmpty()) {
                throw LoginFailure.lasting(
                        "Another board has its address " + address.getAddress().getHostAddress(),
                        "switch it on, or run 'scmt remove-device " + mac + "'.");
            }
            String prepared = passed(root.run(Scripts.bash(
                    scripts.enrol(), "prepare", Ssh.format(keyring.masterKey().getPublic()))));
            String hostKey = Facts.values(prepared, "host-key", "ssh-ed25519 [A-Za-z0-9+/]{68}")
                    .findFirst()
                    .orElseThrow(
                            () -> LoginFailure.lasting("It made no host key", "check that ssh-keygen works on it."));

            Enrolment enrolment = devices.enrol(mac, hostKey, Facts.parse(report), isTaken);
            passed(root.run(Scripts.bash(
                    scripts.enrol(), "commit", clusterName + " " + enrolment.id() + " " + enrolment.serial())));
            return enrolment;
        } catch (IOException e) {
            throw LoginFailure.noSsh();
        } catch (Refusal refusal) {
            throw LoginFailure.lasting(refusal.getMessage(), "");
        }
    }

    private static String passed(Result result) throws LoginFailure {
        if (result.exit() == TOO_EARLY) {
            throw LoginFailure.passing("Its system is still setting itself up", "if that lasts, look at its console.");
        }
        if (!result.passed()) {
            throw LoginFailure.lasting(
                    "Enrolment failed on the board (" + result.lastLine() + ")", "fix that, and it joins by itself.");
        }
        return result.output();
    }

    public static boolean answers(Ipv4 address) {
        try {
            return address.atPort(0).getAddress().isReachable(SILENCE_MILLIS);
        } catch (IOException e) {
            return false;
        }
    }
}
