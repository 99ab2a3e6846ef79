package org.scmt.daemon.recovery;

import org.scmt.daemon.base.BaseArea;
import org.scmt.daemon.master.MasterArea;
import org.scmt.daemon.master.reconciler.BackupSteps;
import org.scmt.daemon.nodes.links.Keyring;
import org.scmt.daemon.recovery.backup.BackupActions;
import org.scmt.daemon.recovery.backup.Backups;
import org.scmt.daemon.recovery.backup.CopyHolders;
import org.scmt.daemon.recovery.backup.CopyKeys;
import org.scmt.daemon.recovery.backup.DailyBackups;
import org.scmt.daemon.recovery.backup.NodeBackupCopies;
import org.scmt.daemon.recovery.standby.Leadership;
import org.scmt.daemon.recovery.standby.Pairing;
import org.scmt.daemon.recovery.standby.StandbyActions;
import org.scmt.daemon.rpc.router.Router;

/** Builds and starts the backups, and the commands for a standby. */
public record RecoveryArea(Leadership leadership, NodeBackupCopies copies) {
    public static RecoveryArea start(MasterArea master, Leadership leadership, Router router) {
        BaseArea base = master.base();
        Keyring keyring = master.nodes().keyring();
        Backups backups = new Backups(
                base.layout(),
                base.database(),
                base.clusterName(),
                new BackupSteps(master.shells(), master.reconciler()));
        new BackupActions(backups).addTo(router);
        new StandbyActions(
                        new Pairing(base.layout(), base.settings()),
                        base.database(),
                        leadership,
                        master.reconciler()::state)
                .addTo(router);
        DailyBackups daily =
                base.own(new DailyBackups(backups, () -> base.settings().backup(), base.events()));
        daily.start();
        base.currentSettings().onChange(daily::lookSoon);
        NodeBackupCopies copies = base.own(new NodeBackupCopies(
                backups,
                new CopyKeys(keyring.recoveryKey()),
                keyring.clusterId(),
                () -> CopyHolders.of(master.reconciler().state(), master.nodes().links())));
        copies.start();
        return new RecoveryArea(leadership, copies);
    }
}
