package org.scmt.daemon.base.config;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.scmt.api.base.Ipv4;

/**
 * The validated settings from scmt.yaml and conf.d.
 *
 * @param admission empty unless the admin has set it
 * @param standbyAddress this master's own address, if there are two masters
 * @param relayFanOut 0 if there is no relay tree
 */
public record Settings(
        Cluster cluster,
        boolean masterComputes,
        Optional<Admission> admission,
        SharedMode sharedMode,
        Optional<DatabaseServer> database,
        Steps steps,
        Optional<Ipv4> remoteAddress,
        AlertSettings alerts,
        Backup backup,
        Optional<Ipv4> standbyAddress,
        Log log,
        PowerSettings power,
        NetworkSettings network,
        int relayFanOut) {
    public boolean replicatesDatabase() {
        return database.filter(DatabaseServer::namesReplica).isPresent();
    }

    /** Logback's levels, for SCMT itself and for its libraries. */
    public record Log(String own, String libraries) {}

    /** The settings for daily backups. If keep is 0, no backup is made. */
    public record Backup(Path folder, int keep) {}

    public record Cluster(String name, String networkInterface, boolean allowDefaultRoute, AddressPlan addresses) {}

    public record Steps(int parallel, Duration timeLimit) {}

    public record DatabaseServer(String url, String user, String password) {
        /** The server that SCMT runs on each of two masters. */
        public static final String REPLICA_URL = "jdbc:mysql://127.0.0.1:7271/scmt";

        public boolean namesReplica() {
            return url.equals(REPLICA_URL);
        }

        @Override
        public String toString() {
            return url.replaceFirst("[?;].*", "").replaceFirst("//.*@", "//");
        }
    }

    public enum DhcpServer {
        ISC,
        DNSMASQ,
        KEA,
        /** An external DHCP server assigns the addresses, so a node keeps the address that it has. */
        EXTERNAL
    }

    public enum Admission {
        AUTO,
        APPROVE
    }

    public enum SharedMode {
        NFS,
        REPLICATED,
        EXTERNAL
    }
}
