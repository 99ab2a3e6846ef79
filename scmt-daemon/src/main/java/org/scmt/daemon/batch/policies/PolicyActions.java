package org.scmt.daemon.batch.policies;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.scmt.api.base.Note;
import org.scmt.api.base.Text;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.batch.JobCalls;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reports.Selection;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** Listing and changing node policies. */
public record PolicyActions(Policies policies, PolicyMonitor policyMonitor, Reconciler reconciler) {
    public void addTo(Router router) {
        router.add(JobCalls.POLICIES, Role.VIEWER, (request, call) -> list(call));
        router.addChange(
                JobCalls.SET_POLICY,
                "policy",
                this::set,
                request -> (request.text() == null ? "clear " : "set ") + request.nodes());
    }

    private void list(Call<JobCalls.PolicyInfo> call) {
        Map<String, PolicyMonitor.Terms> terms = policyMonitor.terms();
        for (Node node : reconciler.state().nodes()) {
            PolicyMonitor.Terms now = terms.get(node.host().name());
            if (now != null) {
                policies.of(node.host())
                        .ifPresent(filed -> call.send(new JobCalls.PolicyInfo(
                                node.host().name(),
                                Spelling.key(now.verdict().state().name()),
                                StringUtils.defaultIfEmpty(now.verdict().reason(), null),
                                filed.text())));
            }
        }
    }

    private void set(JobCalls.SetPolicy request, Call<Note> call) {
        ClusterStatus status = reconciler.status();
        Selection selection = Selection.parse(request.nodes(), status);
        List<Host> hosts = status.state().nodes().stream()
                .map(Node::host)
                .filter(selection::has)
                .toList();
        if (hosts.isEmpty()) {
            throw Refusal.badInput(Text.quote(request.nodes()) + " is not a node yet. See: scmt nodes");
        }
        String names = NodeSets.fold(hosts.stream().map(Host::name).toList());
        if (request.text() == null) {
            policies.set(hosts, null);
            call.send(new Note("No policy applies to " + names + "."));
        } else {
            List<String> remarks = new ArrayList<>();
            Policy policy = PolicyReader.read(
                    Text.line(Objects.requireNonNullElse(request.file(), "policy"), 200), request.text(), remarks::add);
            policies.set(hosts, request.text());
            remarks.forEach(remark -> call.send(new Note(remark)));
            call.send(new Note("The policy applies to " + names + ", where a sweep runs at most "
                    + Text.count(policy.jobLimit(), "job") + " at once."));
        }
        policyMonitor.wake();
    }
}
