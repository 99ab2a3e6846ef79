package org.scmt.daemon.master.reconciler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.scmt.api.base.Mac;
import org.scmt.api.base.Program;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.nodes.devices.Facts;
import org.scmt.daemon.remote.shell.Scripts;

/** The machine that the daemon runs on. */
public final class LocalMaster {
    private LocalMaster() {}

    public static Host describe(Scripts scripts, Settings.Cluster cluster) throws IOException {
        String report = Program.run(Scripts.bash(scripts.facts()).toArray(String[]::new))
                .output();
        // The interface may be missing. The first step says so.
        Path address = Path.of("/sys/class/net", cluster.networkInterface(), "address");
        String mac = Mac.tryParse(Files.exists(address) ? Files.readString(address) : "")
                .map(Mac::toString)
                .orElse("00:00:00:00:00:00");
        String machineId =
                Facts.values(report, "machine", "\\p{XDigit}{32}").findFirst().orElse("unknown");
        return Host.master(machineId, cluster.addresses().master(), mac, Facts.parse(report));
    }
}
