package org.scmt.api.http;

import java.util.List;
import org.scmt.api.batch.FrameworkCalls;
import org.scmt.api.batch.JobCalls;
import org.scmt.api.batch.SweepCalls;
import org.scmt.api.federation.ClusterCalls;
import org.scmt.api.master.PluginCalls;
import org.scmt.api.master.StepCalls;
import org.scmt.api.monitoring.AlertCalls;
import org.scmt.api.monitoring.EventCalls;
import org.scmt.api.monitoring.MetricCalls;
import org.scmt.api.monitoring.NetworkMap;
import org.scmt.api.monitoring.TreeInfo;
import org.scmt.api.operations.BenchmarkCalls;
import org.scmt.api.operations.MembershipCalls;
import org.scmt.api.operations.PowerCalls;
import org.scmt.api.operations.UpkeepCalls;
import org.scmt.api.operations.UserCalls;
import org.scmt.api.recovery.StandbyCalls;
import org.scmt.api.rpc.TokenCalls;
import org.scmt.invoked.Action;

/**
 * An action that is offered over HTTP, under /api/v1/ and its own name.
 *
 * @param reads whether it changes nothing, and so is a GET
 */
public record HttpRoute(Action<?, ?> action, boolean reads, String summary) {
    /** Streaming actions are left out. They are available only over Invoked. */
    public static final List<HttpRoute> ALL = List.of(
            get(MembershipCalls.NODES, "The boards, as in scmt nodes --json"),
            get(MetricCalls.METRICS, "The latest metrics and the facts of the master and each node"),
            get(MetricCalls.HISTORY, "Metrics over time, of one node or of the whole cluster"),
            get(MetricCalls.OWN_METRICS, "The metrics beyond the built-in ones that nodes have, or had"),
            get(TreeInfo.ACTION, "The relay tree, as in scmt tree --json"),
            get(NetworkMap.ACTION, "The switches, ports and links, as in scmt network --json"),
            get(EventCalls.EVENTS, "What happened, oldest first"),
            get(StepCalls.LOG, "The latest run of each step of a node"),
            get(PluginCalls.PLUGINS, "The plugins and their state"),
            get(MembershipCalls.GROUPS, "The nodes in each @group"),
            get(UserCalls.USERS, "The cluster's users"),
            get(AlertCalls.ALERTS, "The alerts that are firing, or all that are kept"),
            get(AlertCalls.ALERT_SETUP, "The rules, the silences, and the messages that wait"),
            get(BenchmarkCalls.BENCHMARK_RESULTS, "What the benchmarks found"),
            get(JobCalls.JOBS, "The jobs, as in scmt jobs --json"),
            get(JobCalls.PLAIN_JOBS, "The jobs of plain sbatch and srun that have not ended"),
            get(JobCalls.USAGE, "Core-hours, jobs and waiting time by user and queue"),
            get(JobCalls.USAGE_HISTORY, "The cores in use over time"),
            get(JobCalls.TAIL, "The end of what a job has printed"),
            get(JobCalls.QUEUES, "The queues"),
            get(FrameworkCalls.FRAMEWORKS, "The frameworks, as in scmt frameworks --json"),
            get(FrameworkCalls.TASKS, "A framework's tasks, also those that have ended"),
            get(SweepCalls.SWEEPS, "The sweeps"),
            get(SweepCalls.SWEEP, "One sweep"),
            get(SweepCalls.FAILED_JOBS, "Twenty of a sweep's failed jobs, with their parameters and last output"),
            get(JobCalls.FIND_OPEN, "A page of the jobs that run or wait"),
            get(JobCalls.FIND_PLAIN, "A page of the jobs of plain sbatch and srun"),
            get(JobCalls.FIND_ENDED, "A page of the jobs that have ended, the latest first"),
            get(SweepCalls.FIND, "A page of the sweeps"),
            get(EventCalls.FIND, "A page of the events, the latest first"),
            get(AlertCalls.FIND_CLEARED, "A page of the alerts that have cleared, the latest first"),
            get(PluginCalls.PLAN_UNINSTALL, "The jobs and the data that uninstalling plugins would remove"),
            get(JobCalls.POLICIES, "The nodes that have a policy, and what it says now"),
            get(ClusterCalls.CLUSTERS, "This cluster and those that it observes"),
            get(StandbyCalls.MASTERS, "The two masters, if this one is not alone"),
            get(PowerCalls.STATUS, "Each node's outlet, as in scmt power status --json"),
            get(PowerCalls.DEVICES, "The devices that switch power, and their watts"),
            get(TokenCalls.IDENTITY, "Whose token this is, and of which cluster"),
            post(MembershipCalls.APPROVE, "Approve boards"),
            post(StepCalls.RETRY, "Retry failed steps and logins"),
            post(UpkeepCalls.REMOVE_DEVICE, "Remove boards"),
            post(PowerCalls.ON, "Switch nodes on"),
            post(PowerCalls.OFF, "Shut nodes down, and cut their power"),
            post(PowerCalls.CYCLE, "Switch nodes off and on again"),
            post(MembershipCalls.DRAIN, "Give nodes no new work"),
            post(MembershipCalls.RESUME, "Let drained nodes be members again"),
            post(MembershipCalls.ADD_TO_GROUP, "Put nodes in a group"),
            post(MembershipCalls.REMOVE_FROM_GROUP, "Take nodes out of a group"),
            post(PluginCalls.INSTALL_PLUGIN, "Install plugins, or change their settings"),
            post(PluginCalls.UNINSTALL_PLUGIN, "Uninstall plugins"),
            post(JobCalls.SUBMIT, "Submit a job"),
            post(JobCalls.CANCEL, "Cancel jobs"),
            post(ClusterCalls.RELAY, "Submit, list or cancel jobs in a cluster that this one observes"),
            post(SweepCalls.DRAFT, "Make a plan from parameters and a command, and list its jobs or start it"),
            post(SweepCalls.CONTINUE, "Run a sweep's unfinished and failed jobs"),
            post(SweepCalls.CANCEL, "Cancel a sweep"),
            post(FrameworkCalls.REGISTER, "Register a framework, or find it again after a restart"),
            post(FrameworkCalls.POLL, "Say what a framework wants, and get its offers and its tasks' states"),
            post(FrameworkCalls.ANSWER, "Start tasks on an offer, or decline it"),
            post(FrameworkCalls.KILL, "End a framework's task"),
            post(FrameworkCalls.REMOVE, "Remove a framework, and end its tasks"),
            post(JobCalls.SET_QUEUE, "Make a queue, or change one"),
            post(JobCalls.REMOVE_QUEUE, "Remove a queue"),
            post(JobCalls.SET_POLICY, "Give nodes a policy, or none"),
            post(AlertCalls.SILENCE, "Send no alerts for a while"),
            post(AlertCalls.UNSILENCE, "End silences"));

    /** Its answer is raw bytes, not JSON. */
    public static final HttpRoute OUTPUT = get(JobCalls.OUTPUT, "All that a job has printed");

    private static HttpRoute get(Action<?, ?> action, String summary) {
        return new HttpRoute(action, true, summary);
    }

    private static HttpRoute post(Action<?, ?> action, String summary) {
        return new HttpRoute(action, false, summary);
    }
}
