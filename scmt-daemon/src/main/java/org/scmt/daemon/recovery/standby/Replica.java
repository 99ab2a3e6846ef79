package org.scmt.daemon.recovery.standby;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Layout;
import org.scmt.daemon.base.common.Digest;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.base.config.Settings;

/** This master's copy of a replicated database. The scripts in replica/ do the work. */
public record Replica(Layout layout) {
    /** What a second master needs to fetch a copy. */
    public record Access(int prefix, String clusterAddress, String inviter, String groupKey, String mastersKey) {
        boolean isComplete() {
            return prefix > 0
                    && Stream.of(clusterAddress, inviter, groupKey, mastersKey).allMatch(Objects::nonNull);
        }

        @Override
        public String toString() {
            return "the database at " + inviter;
        }
    }

    /** Both masters derive the same login from the pair's key. */
    static Settings.DatabaseServer loginFor(String pairKey) {
        return new Settings.DatabaseServer(
                Settings.DatabaseServer.REPLICA_URL, "scmt", Digest.of(List.of("replica", pairKey.strip())));
    }

    /** Starts an empty database, with this master as its only member. */
    void found(Settings.Cluster cluster, Ipv4 own, String pairKey) throws IOException {
        AddressPlan plan = cluster.addresses();
        setUp(
                "found",
                cluster.networkInterface(),
                plan.network().prefix(),
                plan.master(),
                own,
                loginFor(pairKey).password() + "\n");
    }

    Access access(AddressPlan plan, Ipv4 own) throws IOException {
        return new Access(
                plan.network().prefix(),
                plan.master().toString(),
                own.toString(),
                Files.readString(layout.replica().resolve("group.pem")),
                Files.readString(layout.replica().resolve("masters.pem")));
    }

    /** Stops the daemon, but only once the inviting master has answered. */
    void join(Access access, String port) throws IOException {
        setUp(
                "join",
                port,
                access.prefix(),
                Ipv4.parse(access.clusterAddress()),
                AddressPlan.peerOf(Ipv4.parse(access.inviter())),
                access.groupKey() + "\0" + access.mastersKey() + "\0");
    }

    void requireOtherMasterGone() throws IOException {
        run("check-alone.sh", List.of(), "");
    }

    void serveAlone() throws IOException {
        run("serve-alone.sh", List.of(), "");
    }

    void remove() throws IOException {
        run("remove.sh", List.of(), "");
    }

    private void setUp(String how, String port, int prefix, Ipv4 cluster, Ipv4 own, String secrets) throws IOException {
        List<String> arguments = Stream.of(how, port, prefix, cluster, own, AddressPlan.peerOf(own))
                .map(String::valueOf)
                .toList();
        run("set-up.sh", arguments, secrets);
    }

    private void run(String script, List<String> arguments, String input) throws IOException {
        new InstalledScript(layout.share().resolve("replica").resolve(script)).run(arguments, input);
    }
}
