package org.scmt.daemon.standby;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.scmt.api.Ipv4;
import org.scmt.api.Layout;
import org.scmt.daemon.common.SecretFile;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.config.AddressPlan;
import org.scmt.daemon.database.Database;
import org.scmt.invoked.Refusal;

/** Gives this machine the second seat, and the active master's files. */
public record Joining(Layout layout, String port, Runnable stopDaemon) {
    /** Everything that can be refused is, before anything here changes. */
    public void accept(Path file) throws IOException {
        Invitation invitation = Invitation.read(file);
        boolean seatedBefore = Files.exists(layout.pairKey());
        if (!seatedBefore && Files.exists(layout.adminToken())) {
            throw Refusal.badInput(
                    "This machine has been a master of its own. Keep a backup of it, then: apt purge scmt");
        }
        try (Database database = Database.onServer(invitation.database())) {
            Pair pair = Pair.of(database, layout);
            Ipv4 address = freeAddress(pair);
            SharedFiles files = new SharedFiles(layout, new Vault(database, invitation.key()));
            files.index();
            stopDaemon.run();
            SecretFile.write(layout.pairKey(), invitation.key() + "\n");
            files.pull();
            Pairing.writeOwnSettings(layout, port, address);
            pair.sit(Pairing.hostName(), address);
        }
    }

    private static Ipv4 freeAddress(Pair pair) {
        Pair.Lease lease = pair.lease()
                .orElseThrow(() -> Refusal.badInput(
                        "That pair has been ended. Run 'scmt standby invite FILE' on the master again."));
        if (lease.holder().equals(pair.machine())) {
            throw Refusal.badInput(
                    "This is the active master, or a copy of its card. On a copy, first run: rm /etc/machine-id && systemd-machine-id-setup");
        }
        List<Pair.Seat> before = pair.seats();
        Timers.sleep(Company.ROUND.multipliedBy(before.size() > 1 ? 6 : 3));
        if (pair.lease().equals(Optional.of(lease))) {
            throw Refusal.badInput("The master does not renew its lease. On it, run: systemctl restart scmtd");
        }
        for (Pair.Seat seat : pair.seats()) {
            if (!seat.machine().equals(lease.holder())
                    && !seat.machine().equals(pair.machine())
                    && !before.contains(seat)) {
                throw Refusal.badInput(
                        seat.name() + " is the standby, and a cluster has one. To replace it, switch it off first.");
            }
        }
        return AddressPlan.peerOf(before.stream()
                .filter(seat -> seat.machine().equals(lease.holder()))
                .findAny()
                .orElseThrow()
                .address());
    }
}
