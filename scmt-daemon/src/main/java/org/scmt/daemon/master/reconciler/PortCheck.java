package org.scmt.daemon.master.reconciler;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Program;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.base.config.Settings;
import org.scmt.invoked.Refusal;

/** Runs the doctor step that checks the ports, on a master that has no daemon and no state yet. */
public final class PortCheck {
    private PortCheck() {}

    public static void requireFreePorts(Layout layout, Settings settings) throws IOException {
        Path core = layout.share().resolve("event.d");
        Settings.Cluster cluster = settings.cluster();
        Program.Outcome outcome = Program.run(
                List.of(
                        "env",
                        "SCMT_DIR=" + core,
                        "SCMT_LIB=" + core.resolve("lib/scmt.sh"),
                        "SCMT_INTERFACE=" + cluster.networkInterface(),
                        "SCMT_MASTER_IP=" + cluster.addresses().master(),
                        "SCMT_DHCP_SERVER="
                                + Spelling.key(cluster.addresses().server().name()),
                        "SCMT_SHARED_MODE=" + Spelling.key(settings.sharedMode().name()),
                        "bash",
                        core.resolve("master.doctor.d/15-ports.sh").toString()),
                "",
                Duration.ofMinutes(1));
        if (outcome.exit() != 0) {
            throw Refusal.badInput(outcome.output().replace("\t", "\n  Fix: "));
        }
    }
}
