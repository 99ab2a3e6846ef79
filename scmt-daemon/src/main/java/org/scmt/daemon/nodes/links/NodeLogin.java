package org.scmt.daemon.nodes.links;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Mac;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.base.config.Credential;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.devices.Enrolment;
import org.scmt.daemon.nodes.devices.Facts;
import org.scmt.daemon.remote.relay.FolderChains;
import org.scmt.daemon.remote.relay.Peer;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.Launcher;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.remote.shell.Shells;
import org.scmt.daemon.remote.ssh.Channels;
import org.scmt.daemon.remote.ssh.Session;
import org.scmt.daemon.remote.ssh.Ssh;
import org.scmt.daemon.remote.ssh.SshFailure;

/** Opens a link to a board: with its pinned key if the board is known, and otherwise by enrolling it. */
public final class NodeLogin {
    public static final int SSH_PORT = 22;

    private static final int TRIES_AFTER_ENROLMENT = 10;

    private final Ssh ssh;
    private final Keyring keyring;
    private final Scripts scripts;
    private final Devices devices;
    private final Enroller enroller;
    private final StaticBoards staticBoards;
    private final AddressPlan plan;
    private final Links links;
    private final Runnable mayAct;
    private final FolderChains folderChains;

    /** The host key that each node had before its latest enrolment. */
    private final Map<Mac, String> formerKeys = new ConcurrentHashMap<>();

    public NodeLogin(
            Ssh ssh,
            Keyring keyring,
            Scripts scripts,
            Devices devices,
            Links links,
            Settings.Cluster cluster,
            FolderChains folderChains,
            Runnable mayAct) {
        this.folderChains = folderChains;
        this.mayAct = mayAct;
        this.links = links;
        this.ssh = ssh;
        this.keyring = keyring;
        this.scripts = scripts;
        this.devices = devices;
        this.enroller = new Enroller(ssh, keyring, scripts, devices, cluster.name(), Enroller::answers);
        this.staticBoards = new StaticBoards(ssh, keyring, scripts, devices, cluster);
        this.plan = cluster.addresses();
    }

    /**
     * Tries every address with the pinned key before it tries a password on any of them.
     *
     * @param repair whether to re-enrol a known node that refuses the master's key, as a booting node briefly does
     */
    Link logInAndLink(Device device, Set<Credential> refused, boolean repair) throws LoginFailure {
        LoginFailure loginFailure = LoginFailure.noSsh();
        List<Ipv4> strangers = new ArrayList<>();
        Enrolment enrolment = device.enrolment();
        boolean mayEnrol = repair || device.admissionState() == Device.AdmissionState.ADMITTED;
        for (Ipv4 address : device.addresses(plan)) {
            try {
                Optional<Link> link =
                        enrolment == null ? Optional.empty() : resume(device.mac(), enrolment, address, mayEnrol);
                if (link.isPresent()) {
                    return link.get();
                }
                strangers.add(address);
            } catch (LoginFailure e) {
                loginFailure = e;
            }
        }
        for (Ipv4 address : strangers) {
            try {
                return meet(device, address, refused, repair);
            } catch (LoginFailure e) {
                loginFailure = e;
            }
        }
        throw device.isStatic() ? staticBoards.adopt(device, refused) : loginFailure;
    }

    /** An unrecognised board may still have a known card. */
    private Link meet(Device device, Ipv4 address, Set<Credential> refused, boolean repair) throws LoginFailure {
        Mac mac = device.mac();
        String key = hostKeyAt(address);
        Device owner =
                device.enrolment() != null ? null : devices.withHostKey(key).orElse(null);
        // If the card's node still answers, this card is a clone, and becomes a separate node.
        if (owner != null && !links.answers(owner.mac())) {
            links.drop(owner.mac());
            devices.followCard(owner, mac);
            return resumeOnceSshdIsBack(mac, requireNonNull(owner.enrolment()), address);
        }
        if (!repair && key.equals(formerKeys.get(mac))) {
            throw LoginFailure.lasting(
                    "Two boards share its MAC, or its earlier card is back",
                    "give one board another MAC, or run 'scmt retry " + device.label(plan) + "' to enrol this one.");
        }
        Optional<String> outdatedKey =
                Optional.ofNullable(device.enrolment()).map(Enrolment::hostKey).filter(pinned -> !pinned.equals(key));
        if (!devices.admits(mac)) {
            String approve = "run 'scmt approve " + mac + "'.";
            throw outdatedKey.isPresent()
                    ? LoginFailure.unapproved(
                            "It shows another host key, and waits for approval",
                            "if you have changed its card, " + approve)
                    : LoginFailure.unapproved("It waits for approval", approve);
        }
        boolean hasBeenNode = device.wasNode() || (device.enrolment() != null && outdatedKey.isEmpty());
        Enrolment enrolment = enroller.enrol(mac, address.atPort(SSH_PORT), hasBeenNode, refused);
        if (device.upCount() > 0) {
            outdatedKey.ifPresent(former -> formerKeys.put(mac, former));
        }
        return resumeOnceSshdIsBack(mac, enrolment, address);
    }

    private String hostKeyAt(Ipv4 address) throws LoginFailure {
        try {
            return ssh.hostKeyOf(address.atPort(SSH_PORT));
        } catch (SshFailure e) {
            throw LoginFailure.noSsh();
        }
    }

    private Link resumeOnceSshdIsBack(Mac mac, Enrolment enrolment, Ipv4 address) throws LoginFailure {
        int refusals = 0;
        for (int attempt = 1; ; attempt++) {
            try {
                return resume(mac, enrolment, address, true)
                        .orElseThrow(() -> LoginFailure.lasting(
                                "After enrolment it refuses the account scmt or shows an old host key",
                                "check AllowUsers and HostKey in its sshd_config."));
            } catch (LoginFailure loginFailure) {
                // After a fourth refusal OpenSSH 10 blocks the master, which would hide the cause.
                refusals += loginFailure.needsAdmin() ? 1 : 0;
                if (attempt == TRIES_AFTER_ENROLMENT || refusals == 3) {
                    throw loginFailure;
                }
                Timers.sleep(Duration.ofMillis(100L * attempt));
            }
        }
    }

    /** Returns empty if the board at that address needs enrolling. */
    private Optional<Link> resume(Mac mac, Enrolment enrolment, Ipv4 address, boolean repair) throws LoginFailure {
        try {
            Session session = logIn(enrolment, address);
            Optional<Link> link = Optional.empty();
            try {
                link = link(mac, enrolment, address, session);
                return link;
            } finally {
                if (link.isEmpty()) {
                    session.close();
                }
            }
        } catch (SshFailure failure) {
            if (failure.kind() == SshFailure.Kind.NO_SSH) {
                throw LoginFailure.noSsh();
            }
            if (failure.kind() == SshFailure.Kind.WRONG_HOST || repair) {
                return Optional.empty();
            }
            throw LoginFailure.passing(
                    "It refuses the account scmt",
                    "check AllowUsers and AllowGroups in its sshd_config, or enrol it again with 'scmt retry "
                            + plan.name(enrolment.id()) + "'.");
        } catch (IOException e) {
            if (repair) {
                return Optional.empty();
            }
        }
        throw LoginFailure.passing(
                "It gives the account scmt no root shell",
                "if that lasts, 'scmt retry " + plan.name(enrolment.id()) + "' enrols it again.");
    }

    private Session logIn(Enrolment enrolment, Ipv4 address) throws SshFailure {
        return ssh.open(
                address.atPort(SSH_PORT),
                new Ssh.Login(FirstLogin.ACCOUNT, List.of(keyring.masterKey()), null, enrolment.hostKey()));
    }

    private Optional<Link> link(Mac mac, Enrolment enrolment, Ipv4 address, Session session) throws IOException {
        Result report = session.run(Scripts.bash(scripts.facts()), "", FirstLogin.COMMAND_LIMIT);
        if (!report.passed()) {
            throw new IOException(report.lastLine());
        }
        if (Facts.values(report.output(), "stamp", ".* " + enrolment.serial())
                .findAny()
                .isEmpty()) {
            return Optional.empty();
        }
        Launcher asRoot = command -> session.start(Link.asRoot(command));

        Channels channels = new Channels(session, () -> logIn(enrolment, address));
        CommandShells commands =
                new CommandShells((command, limit) -> channels.start(Link.asRoot(command), limit), scripts);
        Peer peer = new Peer(commands, address.atPort(SSH_PORT), enrolment.hostKey());
        Shells shells = new Shells(
                asRoot.guardedBy(mayAct),
                scripts,
                new Layout(Path.of("/")).data(),
                (folder, file, limit) -> folderChains.bring(peer, folder, file, limit));
        shells.lane(Shells.NODE);
        devices.recognise(mac, address, Facts.parse(report.output()));
        return Optional.of(new Link(enrolment.serial(), address, session, shells, channels, peer));
    }
}
