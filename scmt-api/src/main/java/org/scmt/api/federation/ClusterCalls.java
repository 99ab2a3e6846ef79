package org.scmt.api.federation;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Note;
import org.scmt.api.monitoring.AlertInfo;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.nodes.NodeInfo;
import org.scmt.invoked.Action;

/** The actions on other clusters. Names here are part of the protocol. */
public final class ClusterCalls {
    /** Without a fingerprint, the certificate seen first is pinned (trust on first use). */
    public record Add(
            String name, String url, String token, @Nullable String certificate) {
        @Override
        public String toString() {
            return name + " " + url;
        }
    }

    public record Remove(String name) {}

    /**
     * This cluster, or one that it observes directly or indirectly.
     *
     * @param name with those of the observers in between, as in north/room-1
     * @param url null for this one
     * @param stale whether it is unreachable, so that its data is from when it was last seen
     * @param direct whether it is asked directly, because its own observer is unreachable
     */
    public record ClusterInfo(
            String name,
            @Nullable String url,
            boolean stale,
            boolean direct,
            String seen,
            int nodes,
            int up,
            int alerts,
            @Nullable String error) {}

    /**
     * Asks for the state of a cluster and of all below it.
     *
     * @param fresh whether the clusters below are asked first
     * @param trail the ids of the clusters that wait for this answer, and must not be asked in turn
     */
    public record Observe(boolean fresh, List<String> trail) {}

    /**
     * How to connect to an observed cluster.
     *
     * @param pass a token that allows nothing but observing, and is valid only as long as the token it was made from
     */
    public record Way(String url, String certificate, String pass) {
        @Override
        public String toString() {
            return url;
        }
    }

    /** For the cluster that answers, path is empty and way is null. */
    public record Head(
            String path,
            String id,
            @Nullable Way way,
            String seen,
            boolean stale,
            boolean direct,
            @Nullable String error) {}

    /** Exactly one field is set. A cluster's head comes first, and then its nodes, hosts and alerts. */
    public record Observation(
            @Nullable Head head,
            @Nullable NodeInfo node,
            @Nullable HostMetrics host,
            @Nullable AlertInfo alert) {}

    /**
     * A job action to forward to an observed cluster. The account and viewer fields can only reduce the token's rights.
     *
     * @param cluster empty once it has arrived
     * @param arguments as JSON
     * @param account the user for whom it is done
     * @param viewer whether it is done for someone with read-only rights
     */
    public record Relay(
            String cluster,
            String action,
            String arguments,
            @Nullable String account,
            boolean viewer) {}

    /** An item of that action, as JSON. */
    public record Relayed(String item) {}

    public static final Action<Add, Note> ADD = new Action<>("add-cluster", Add.class, Note.class);
    public static final Action<Remove, Note> REMOVE = new Action<>("remove-cluster", Remove.class, Note.class);
    public static final Action<Arguments.Nothing, ClusterInfo> CLUSTERS =
            new Action<>("clusters", Arguments.Nothing.class, ClusterInfo.class);
    public static final Action<Observe, Observation> OBSERVE =
            new Action<>("observe", Observe.class, Observation.class);
    public static final Action<Relay, Relayed> RELAY = new Action<>("relay", Relay.class, Relayed.class);

    private ClusterCalls() {}
}
