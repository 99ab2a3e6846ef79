package org.scmt.api.base;

import org.scmt.api.master.PlanLine;
import org.scmt.api.master.PluginInfo;
import org.scmt.api.master.Progress;
import org.scmt.api.master.StepInfo;
import org.scmt.api.monitoring.AlertInfo;
import org.scmt.api.monitoring.AlertSetup;
import org.scmt.api.monitoring.EventInfo;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.monitoring.QueryAnswer;
import org.scmt.api.monitoring.Series;
import org.scmt.api.nodes.GroupInfo;
import org.scmt.api.nodes.NodeInfo;
import org.scmt.api.operations.BenchmarkReport;
import org.scmt.api.operations.Finding;
import org.scmt.api.operations.RunItem;
import org.scmt.api.operations.UserInfo;
import org.scmt.api.rpc.Identity;
import org.scmt.api.rpc.LoginLink;
import org.scmt.api.rpc.TokenInfo;
import org.scmt.invoked.Action;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every action of the daemon, with its arguments. Names here are part of the protocol. */
public final class Actions {
    public record Lease(String mac, String ip) {}

    /** No nodes means all of them. */
    public record Nodes(@Nullable String nodes) {}

    /** A node set, a condition such as temp>70 and a cluster, any of which may be left out. */
    public record Filter(
            @Nullable String nodes,
            @Nullable String where,
            @Nullable String cluster) {
        public Filter(@Nullable String nodes, @Nullable String where) {
            this(nodes, where, null);
        }
    }

    public record Retry(String nodes, boolean allSteps) {}

    public record Log(String node) {}

    public record Events(int last, boolean follow) {}

    /**
     * Boards to take out.
     *
     * @param now whether their running jobs are not waited for
     * @param detach whether the answer ends as soon as the work has begun
     */
    public record Remove(String nodes, boolean now, boolean detach) {}

    /** A line on a removal, with how far its node has got if it is one. */
    public record Removal(String message, @Nullable Progress progress) {}

    /** With a time such as 30m, any board may join for that long. */
    public record Approve(List<String> macs, @Nullable String anyFor) {}

    /**
     * Follows the work until none is left and there are that many members.
     *
     * @param nodes narrows it to these nodes, or to {@code master}
     * @param plugins narrows it to these plugins and what they require
     * @param timeoutSeconds 0 for no limit
     * @param events narrows it to the steps of these, such as master.members
     */
    public record Watch(
            @Nullable String nodes, List<String> plugins, int members, int timeoutSeconds, List<String> events) {
        public Watch(@Nullable String nodes, List<String> plugins, int members, int timeoutSeconds) {
            this(nodes, plugins, members, timeoutSeconds, List.of());
        }
    }

    public record Install(
            List<String> plugins,
            Map<String, String> settings,
            @Nullable String on) {}

    /** Without endJobs, it is refused while it would end any. */
    public record Uninstall(List<String> plugins, boolean purge, boolean endJobs) {}

    /**
     * What an uninstall would take with it.
     *
     * @param jobs a phrase for each that it would end
     * @param data a sentence on each thing that is deleted even without a purge
     */
    public record Losses(List<String> jobs, List<String> data) {}

    /** No names means all plugins. */
    public record Plugins(List<String> plugins) {}

    /** The board is a MAC, or the name that it has now. */
    public record Replace(String node, String board) {}

    public record CreateToken(String role, @Nullable String name) {}

    public record RevokeToken(String name) {}

    /**
     * Something to run on nodes.
     *
     * @param nodes without them, all members
     * @param user without one, root for an admin and the token's own account for a user
     * @param fanOut how many nodes at once, or 0 for the usual number
     * @param timeLimitSeconds for each node, or 0 for no limit
     * @param input whether the action input will bring its standard input
     * @param words the command, or what else the action takes
     */
    public record Run(
            @Nullable String nodes,
            @Nullable String except,
            @Nullable String user,
            int fanOut,
            int timeLimitSeconds,
            boolean input,
            List<String> words) {}

    /** The data is in Base64. */
    public record Input(String run, String data, boolean last) {}

    /** Removing no nodes removes the group. */
    public record Group(String name, @Nullable String nodes) {}

    /** Each name with its public keys, one a line. With none, a user keeps those that they have. */
    public record AddUsers(Map<String, String> users) {}

    public record RemoveUsers(List<String> users, boolean purge) {}

    public record Chosen(String nodes) {}

    /**
     * Upkeep that goes from node to node.
     *
     * @param atOnce 0 for a few
     * @param timeoutSeconds for each node to be healthy again, or 0 for the usual time
     * @param reboot after an upgrade
     * @param now whether running jobs are not waited for
     * @param detach whether the answer ends as soon as the work has begun
     */
    public record Roll(String nodes, int atOnce, int timeoutSeconds, boolean reboot, boolean now, boolean detach) {}

    /** Whoever has the id gets the node's old one. */
    public record Renumber(String node, int id, boolean now, boolean detach) {}

    /** With no node, it is the whole cluster's. The range is such as 15m or 1y. */
    public record History(
            @Nullable String node,
            List<String> metrics,
            @Nullable String range) {}

    public record MetricName(String metric) {}

    public record Query(String xml) {}

    /** All means also those that have cleared. */
    public record Alerts(boolean all) {}

    /** With no rule or no nodes, it is about all of them. The time is such as 2h. */
    public record Silence(
            @Nullable String rule,
            @Nullable String nodes,
            @Nullable String time) {}

    public record Measure(@Nullable String nodes, int atOnce, boolean detach) {}

    /** Part of a file, in Base64. */
    public record Piece(String data) {}

    public record Nothing() {}

    /** One text file of a bug report. Its name has slashes for folders. */
    public record ReportFile(String name, String text) {}

    public static final Action<Lease, Note> REGISTER_DEVICE = new Action<>("register-device", Lease.class, Note.class);
    public static final Action<Filter, NodeInfo> NODES = new Action<>("nodes", Filter.class, NodeInfo.class);
    public static final Action<Retry, Note> RETRY = new Action<>("retry", Retry.class, Note.class);
    public static final Action<Log, StepInfo> LOG = new Action<>("log", Log.class, StepInfo.class);
    public static final Action<Events, EventInfo> EVENTS = new Action<>("events", Events.class, EventInfo.class);
    public static final Action<Remove, Removal> REMOVE_DEVICE =
            new Action<>("remove-device", Remove.class, Removal.class);
    public static final Action<Approve, Note> APPROVE = new Action<>("approve", Approve.class, Note.class);
    public static final Action<Watch, Progress> WATCH = new Action<>("watch", Watch.class, Progress.class);
    public static final Action<Install, Note> INSTALL_PLUGIN =
            new Action<>("install-plugin", Install.class, Note.class);
    public static final Action<Install, PlanLine> PLAN_PLUGIN =
            new Action<>("plan-plugin", Install.class, PlanLine.class);
    public static final Action<Uninstall, Note> UNINSTALL_PLUGIN =
            new Action<>("uninstall-plugin", Uninstall.class, Note.class);
    public static final Action<Plugins, Losses> PLAN_UNINSTALL =
            new Action<>("plan-uninstall", Plugins.class, Losses.class);
    public static final Action<Plugins, PluginInfo> PLUGINS = new Action<>("plugins", Plugins.class, PluginInfo.class);
    public static final Action<Replace, Note> REPLACE_DEVICE =
            new Action<>("replace-device", Replace.class, Note.class);
    public static final Action<Nodes, Finding> DOCTOR = new Action<>("doctor", Nodes.class, Finding.class);
    public static final Action<Nodes, ReportFile> BUG_REPORT =
            new Action<>("bug-report", Nodes.class, ReportFile.class);
    public static final Action<CreateToken, TokenInfo> CREATE_TOKEN =
            new Action<>("create-token", CreateToken.class, TokenInfo.class);
    public static final Action<Nothing, TokenInfo> TOKENS = new Action<>("tokens", Nothing.class, TokenInfo.class);
    public static final Action<RevokeToken, Note> REVOKE_TOKEN =
            new Action<>("revoke-token", RevokeToken.class, Note.class);

    public static final Action<Run, RunItem> EXEC = new Action<>("exec", Run.class, RunItem.class);
    public static final Action<Run, RunItem> COPY = new Action<>("copy", Run.class, RunItem.class);
    public static final Action<Run, RunItem> FETCH = new Action<>("fetch", Run.class, RunItem.class);
    public static final Action<Run, RunItem> LOCATE = new Action<>("locate", Run.class, RunItem.class);
    public static final Action<Input, Note> INPUT = new Action<>("input", Input.class, Note.class);
    public static final Action<Nothing, GroupInfo> GROUPS = new Action<>("groups", Nothing.class, GroupInfo.class);
    public static final Action<Group, Note> ADD_TO_GROUP = new Action<>("add-to-group", Group.class, Note.class);
    public static final Action<Group, Note> REMOVE_FROM_GROUP =
            new Action<>("remove-from-group", Group.class, Note.class);
    public static final Action<Nothing, UserInfo> USERS = new Action<>("users", Nothing.class, UserInfo.class);
    public static final Action<AddUsers, Note> ADD_USERS = new Action<>("add-users", AddUsers.class, Note.class);
    public static final Action<RemoveUsers, Note> REMOVE_USERS =
            new Action<>("remove-users", RemoveUsers.class, Note.class);
    public static final Action<Chosen, Note> DRAIN = new Action<>("drain", Chosen.class, Note.class);
    public static final Action<Chosen, Note> RESUME = new Action<>("resume", Chosen.class, Note.class);
    public static final Action<Roll, Progress> REBOOT = new Action<>("reboot", Roll.class, Progress.class);
    public static final Action<Roll, Progress> UPGRADE = new Action<>("upgrade", Roll.class, Progress.class);
    public static final Action<Roll, Progress> POWEROFF = new Action<>("poweroff", Roll.class, Progress.class);
    public static final Action<Renumber, Progress> RENUMBER = new Action<>("renumber", Renumber.class, Progress.class);

    public static final Action<Filter, HostMetrics> METRICS = new Action<>("metrics", Filter.class, HostMetrics.class);
    public static final Action<History, Series> HISTORY = new Action<>("history", History.class, Series.class);
    public static final Action<Chosen, MetricName> OWN_METRICS =
            new Action<>("own-metrics", Chosen.class, MetricName.class);
    public static final Action<Query, QueryAnswer> QUERY = new Action<>("query", Query.class, QueryAnswer.class);
    public static final Action<Nothing, Note> PROMETHEUS = new Action<>("prometheus", Nothing.class, Note.class);
    public static final Action<Alerts, AlertInfo> ALERTS = new Action<>("alerts", Alerts.class, AlertInfo.class);
    public static final Action<Nothing, AlertSetup> ALERT_SETUP =
            new Action<>("alert-setup", Nothing.class, AlertSetup.class);
    public static final Action<Silence, Note> SILENCE = new Action<>("silence", Silence.class, Note.class);
    public static final Action<Silence, Note> UNSILENCE = new Action<>("unsilence", Silence.class, Note.class);
    public static final Action<Nothing, Note> TEST_ALERTS = new Action<>("test-alerts", Nothing.class, Note.class);
    public static final Action<Measure, Progress> BENCHMARK = new Action<>("benchmark", Measure.class, Progress.class);
    public static final Action<Nothing, BenchmarkReport> BENCHMARK_RESULTS =
            new Action<>("benchmark-results", Nothing.class, BenchmarkReport.class);
    public static final Action<Nothing, LoginLink> LOGIN_LINK =
            new Action<>("login-link", Nothing.class, LoginLink.class);
    public static final Action<Nothing, Identity> IDENTITY = new Action<>("identity", Nothing.class, Identity.class);

    private Actions() {}
}
