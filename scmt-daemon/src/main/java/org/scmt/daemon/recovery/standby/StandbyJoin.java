package org.scmt.daemon.recovery.standby;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.scmt.api.base.DefaultRoute;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.SecretFile;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.base.database.Database;
import org.scmt.invoked.Refusal;

/** Registers this machine as the second master, and gives it the active master's files. */
public record StandbyJoin(Layout layout, String port, Runnable stopDaemon) {
    /** Makes all checks before it changes any setting or key on this machine. */
    public void accept(Path file, Consumer<String> progress) throws IOException {
        Invitation invitation = Invitation.read(file);
        boolean seatedBefore = Files.exists(layout.pairKey());
        if (!seatedBefore && Files.exists(layout.adminToken())) {
            throw Refusal.badInput(
                    "This machine has been a master of its own. Keep a backup of it, then: apt purge scmt");
        }
        if (Files.exists(layout.data().resolve("stamp"))) {
            throw Refusal.badInput(
                    "A master has taken this machine for a board. There, find it with 'scmt nodes', and run: scmt remove-device NODE");
        }
        // A machine that was plugged in before it joins has a lease from the first master, as a board would.
        if (DefaultRoute.all(layout.root()).stream()
                .anyMatch(route ->
                        route.port().equals(port) && !route.gateway().toString().equals(invitation.master()))) {
            throw Refusal.badInput(
                    port
                            + " carries the default route. Name the interface that leads only to the boards, and let nothing else configure it.");
        }
        Objects.requireNonNullElse(invitation.warnings(), List.<String>of())
                .forEach(warning -> progress.accept("Does not fail over: " + Text.line(warning, 600)));
        Replica.Access replica = invitation.replica();
        if (replica != null) {
            progress.accept("Installing MariaDB, and fetching the database.");
            new Replica(layout).join(replica, port);
        }
        try (Database database = Database.onServer(invitation.database())) {
            LeaseTable table = LeaseTable.of(database, layout);
            Ipv4 address = freeAddress(table);
            SharedFiles files = new SharedFiles(layout, new EncryptedStore(database, invitation.key()));
            files.index();
            stopDaemon.run();
            SecretFile.write(layout.pairKey(), invitation.key() + "\n");
            files.pull();
            Pairing.writeOwnSettings(layout, port, address, invitation.database());
            table.registerMaster(Pairing.hostName(), address);
        }
    }

    /** What to tell the admin at the end, if the users' files would not fail over. */
    public static Optional<String> offer(Settings settings) {
        return settings.sharedMode() != Settings.SharedMode.NFS ? Optional.empty() : Optional.of("""
                        SCMT can keep /cluster on both masters. For that, run this on the active one while no job runs:
                          echo 'shared: {mode: replicated}' | sudo tee /etc/scmt/conf.d/shared.yaml""");
    }

    private static Ipv4 freeAddress(LeaseTable table) {
        LeaseTable.Lease lease = table.lease()
                .orElseThrow(() -> Refusal.badInput(
                        "That pair has been ended. Run 'scmt standby invite FILE' on the master again."));
        if (lease.holder().equals(table.machine())) {
            throw Refusal.badInput(
                    "This is the active master, or a copy of its card. On a copy, first run: rm /etc/machine-id && systemd-machine-id-setup");
        }
        List<LeaseTable.Member> before = table.members();
        Timers.sleep(PeerStatus.ROUND.multipliedBy(before.size() > 1 ? 6 : 3));
        if (table.lease().equals(Optional.of(lease))) {
            throw Refusal.badInput("The master does not renew its lease. On it, run: systemctl restart scmtd");
        }
        for (LeaseTable.Member member : table.members()) {
            if (!member.machine().equals(lease.holder())
                    && !member.machine().equals(table.machine())
                    && !before.contains(member)) {
                throw Refusal.badInput(
                        member.name() + " is the standby, and a cluster has one. To replace it, switch it off first.");
            }
        }
        return AddressPlan.peerOf(before.stream()
                .filter(member -> member.machine().equals(lease.holder()))
                .findAny()
                .orElseThrow()
                .address());
    }
}
