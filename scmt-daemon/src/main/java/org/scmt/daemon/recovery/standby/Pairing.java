package org.scmt.daemon.recovery.standby;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Text;
import org.scmt.api.recovery.StandbyCalls;
import org.scmt.daemon.base.common.SecretFile;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.base.database.Database;
import org.scmt.invoked.Json;
import org.scmt.invoked.Refusal;

/** Begins and ends a pair, on the active master. */
public record Pairing(Layout layout, Settings settings, Database database) {
    private static final Pattern LOCAL_HOST = Pattern.compile("(?i)[/,@](localhost|127\\.[0-9.]+|\\[::1])[:/,]");

    public StandbyCalls.Invited invite() throws IOException {
        AddressPlan plan = settings.cluster().addresses();
        Settings.DatabaseServer server = settings.database()
                .orElseThrow(
                        () -> Refusal.badInput(
                                "Two masters need a MySQL or MariaDB server. Set database.url, and move there with 'scmt backup' and 'scmt restore'."));
        if (LOCAL_HOST.matcher(server.url()).find()
                || server.url().matches(".*[/,]" + Pattern.quote(plan.master().toString()) + "[:/,].*")) {
            throw Refusal.badInput(
                    "database.url names this master itself. Use an address that means the same server on both masters, ideally a third machine.");
        }
        if (plan.ownAddresses().isEmpty()) {
            throw Refusal.badInput(
                    "Two masters need SCMT's own DHCP server, and a cluster.network of /22 or larger, whose last addresses are kept for them.");
        }
        boolean alone = settings.standbyAddress().isEmpty();
        if (alone) {
            SecretFile.write(layout.pairKey(), EncryptedStore.newSecret() + "\n");
            Ipv4 address = plan.ownAddresses().get(0);
            LeaseTable.of(database, layout).found(hostName(), address);
            writeOwnSettings(layout, settings.cluster().networkInterface(), address);
            SharedFiles.open(layout, database).push();
        }
        String key = Files.readString(layout.pairKey()).strip();
        Invitation invitation = new Invitation(server.url(), server.user(), server.password(), key);
        return new StandbyCalls.Invited(Json.write(invitation) + "\n", alone);
    }

    /** Removes the other master at once. The rest is cleared when this master starts alone. */
    public void end() throws IOException {
        if (settings.standbyAddress().isEmpty()) {
            throw Refusal.badInput("This master has no standby.");
        }
        // This master's interface may differ from the one in the shared settings.
        SecretFile.write(
                layout.standbySettings(),
                "# Written by 'scmt standby end'.\ncluster: "
                        + Json.write(Map.of("interface", settings.cluster().networkInterface())) + "\n");
        LeaseTable.of(database, layout).removeOther();
        Files.deleteIfExists(layout.pairKey());
    }

    static void writeOwnSettings(Layout layout, String port, Ipv4 address) throws IOException {
        SecretFile.write(
                layout.standbySettings(),
                "# Written by 'scmt standby'. It is this master's own, and wins over the files before it.\n"
                        + "cluster: " + Json.write(Map.of("interface", port)) + "\nstandby: "
                        + Json.write(Map.of("address", address.toString())) + "\n");
    }

    static String hostName() throws IOException {
        return Text.line(Files.readString(Path.of("/proc/sys/kernel/hostname")).strip(), 64);
    }
}
