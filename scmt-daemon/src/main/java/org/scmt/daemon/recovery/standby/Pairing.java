package org.scmt.daemon.recovery.standby;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

/** Begins and ends a pair. */
public record Pairing(Layout layout, Settings settings) {
    private static final String HEADER =
            "# Written by 'scmt standby'. It is this master's own, and wins over the files before it.\n";
    private static final Pattern LOCAL_HOST = Pattern.compile("(?i)[/,@](localhost|127\\.[0-9.]+|\\[::1])[:/,]");

    /** From the embedded database, this sets up a replicated one, which the daemon fills at its next start. */
    StandbyCalls.Invited invite(Database database, List<String> warnings) throws IOException {
        AddressPlan plan = settings.cluster().addresses();
        Optional<Settings.DatabaseServer> owners = settings.database().filter(server -> !server.namesReplica());
        if (owners.filter(this::isOnThisMaster).isPresent()) {
            throw Refusal.badInput(
                    "database.url names this master itself. Name a server on a third machine, or move to the embedded database, which SCMT then replicates.");
        }
        if (plan.ownAddresses().isEmpty()) {
            throw Refusal.badInput(
                    "Two masters need SCMT's own DHCP server, and a cluster.network of /22 or larger, whose last addresses are kept for them.");
        }
        if (new DatabaseMove(layout).isOrderedToEmbedded()) {
            throw Refusal.badInput("This pair is ending. First run: systemctl restart scmtd");
        }
        boolean alone = settings.standbyAddress().isEmpty();
        Ipv4 own = settings.standbyAddress().orElse(plan.ownAddresses().get(0));
        if (alone) {
            begin(database, own);
        }
        String key = Files.readString(layout.pairKey()).strip();
        Settings.DatabaseServer server = owners.orElse(Replica.loginFor(key));
        Replica.Access replica = server.namesReplica() ? new Replica(layout).access(plan, own) : null;
        Invitation invitation = new Invitation(
                server.url(),
                server.user(),
                server.password(),
                key,
                plan.master().toString(),
                replica,
                warnings);
        return new StandbyCalls.Invited(Json.write(invitation) + "\n", alone);
    }

    private boolean isOnThisMaster(Settings.DatabaseServer server) {
        String master = settings.cluster().addresses().master().toString();
        return LOCAL_HOST.matcher(server.url()).find()
                || server.url().matches(".*[/,]" + Pattern.quote(master) + "[:/,].*");
    }

    private void begin(Database database, Ipv4 own) throws IOException {
        String key = EncryptedStore.newSecret();
        String port = settings.cluster().networkInterface();
        if (settings.database().isPresent()) {
            SecretFile.write(layout.pairKey(), key + "\n");
            LeaseTable.of(database, layout).found(hostName(), own);
            writeOwnSettings(layout, port, own, settings.database().get());
            SharedFiles.open(layout, database).push();
            return;
        }
        // An earlier invitation may have got as far as the settings, with no restart since.
        writeSettingsOfOneMaster();
        new Replica(layout).found(settings.cluster(), own, key);
        new DatabaseMove(layout).orderToReplica();
        SecretFile.write(layout.pairKey(), key + "\n");
        writeOwnSettings(layout, port, own, Replica.loginFor(key));
    }

    /** On the active master. Removes the other one at once. The rest is cleared when this master starts alone. */
    void end(Database database, boolean force) throws IOException {
        if (settings.standbyAddress().isEmpty()) {
            throw Refusal.badInput("This master has no standby.");
        }
        if (!force && settings.sharedMode() == Settings.SharedMode.REPLICATED) {
            new InstalledScript(layout.share().resolve("moosefs/check-end.sh")).run(List.of(), "");
        }
        LeaseTable.of(database, layout).removeOther();
        if (settings.replicatesDatabase()) {
            leaveReplica();
        } else {
            writeSettingsOfOneMaster();
            Files.deleteIfExists(layout.pairKey());
        }
    }

    /** On a master whose replicated database waits for the other master in vain. */
    void endByForce() throws IOException {
        if (!settings.replicatesDatabase()) {
            throw Refusal.badInput("This pair's database is on a server of yours. Bring that server back.");
        }
        new Replica(layout).requireOtherMasterGone();
        leaveReplica();
    }

    private void leaveReplica() throws IOException {
        new DatabaseMove(layout).orderToEmbedded();
        writeSettingsOfOneMaster();
    }

    /** This master's interface may differ from the one in the shared settings. */
    void writeSettingsOfOneMaster() throws IOException {
        SecretFile.write(
                layout.standbySettings(),
                HEADER + "cluster: "
                        + Json.write(Map.of("interface", settings.cluster().networkInterface())) + "\n");
    }

    static void writeOwnSettings(Layout layout, String port, Ipv4 address, Settings.DatabaseServer server)
            throws IOException {
        Map<String, String> login = Map.of("url", server.url(), "user", server.user(), "password", server.password());
        SecretFile.write(
                layout.standbySettings(),
                HEADER + "cluster: " + Json.write(Map.of("interface", port)) + "\nstandby: "
                        + Json.write(Map.of("address", address.toString())) + "\n"
                        + (server.namesReplica() ? "database: " + Json.write(login) + "\n" : ""));
    }

    static String hostName() throws IOException {
        return Text.line(Files.readString(Path.of("/proc/sys/kernel/hostname")).strip(), 64);
    }
}
