package org.scmt.daemon.operations.netboot;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Note;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.master.Progress;
import org.scmt.api.nodes.Health;
import org.scmt.api.operations.NetbootCalls;
import org.scmt.api.operations.UpkeepCalls;
import org.scmt.daemon.master.netboot.Image;
import org.scmt.daemon.master.netboot.Netboot;
import org.scmt.daemon.master.netboot.NetbootStore;
import org.scmt.daemon.master.netboot.NodeRoot;
import org.scmt.daemon.master.netboot.Platform;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.OnDemandSteps;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reports.Selection;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.nodes.backlog.UpkeepRequest;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Enrolment;
import org.scmt.daemon.operations.upkeep.Rollout;
import org.scmt.daemon.operations.upkeep.RolloutTurn;
import org.scmt.daemon.operations.upkeep.UpkeepActions;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** The handlers of scmt netboot and scmt reimage. */
public record RootActions(
        NetbootStore store,
        ImageImports imports,
        RootSpace space,
        UpkeepActions upkeep,
        OnDemandSteps steps,
        Reconciler reconciler) {
    private static final int AT_ONCE = 16;

    public void addTo(Router router) {
        router.add(NetbootCalls.ENABLE, Role.ADMIN, this::enable);
        router.addChange(NetbootCalls.DISABLE, "netboot disable", this::disable, Arguments.Chosen::nodes);
        router.add(NetbootCalls.REIMAGE, Role.ADMIN, this::reimage);
    }

    /** The root comes first, so that no board looks for one in vain. */
    private void enable(NetbootCalls.Enable request, Call<Progress> call) {
        ClusterStatus status = reconciler.status();
        List<Device> nodes = Selection.parse(request.nodes(), status).nodesOnly();
        List<NodeRoot> fresh = new ArrayList<>();
        for (Device node : nodes) {
            Enrolment known = requireNonNull(node.enrolment());
            Host host = Host.node(node, status.plan());
            if (!store.current().roots().containsKey(known.key())) {
                fresh.add(NodeRoot.fresh(
                        known.key(), imageFor(host, request.image(), null).name(), known.serial()));
            } else if (request.image() != null) {
                throw Refusal.badInput(host.name() + " has a root already. For another image: scmt reimage "
                        + host.name() + " --image NAME");
            }
        }
        space.require(fresh.size());
        store.changeRoots(roots -> fresh.forEach(root -> roots.putIfAbsent(root.key(), root)));
        Set<String> up = nodes.stream()
                .filter(node -> node.health() == Health.UP)
                .map(node -> node.label(status.plan()))
                .collect(Collectors.toSet());
        Function<RolloutTurn, String> setBootOrder =
                turn -> up.contains(turn.host().name())
                        ? steps.run(turn.host(), Trigger.DEVICE_NETBOOT, turn.doing())
                        : "It has a root now. It is unreachable, so its boot order is unchanged.";
        List<Host> hosts =
                nodes.stream().map(node -> Host.node(node, status.plan())).toList();
        upkeep.follower()
                .start(
                        new Rollout.Plan(
                                "netboot enable", hosts, setBootOrder, AT_ONCE, Duration.ZERO, false, Set.of()),
                        "",
                        false,
                        call);
    }

    private void disable(Arguments.Chosen request, Call<Note> call) {
        ClusterStatus status = reconciler.status();
        List<Device> nodes = Selection.parse(request.nodes(), status).nodesOnly();
        store.changeRoots(roots -> nodes.forEach(node -> {
            Enrolment known = requireNonNull(node.enrolment());
            NodeRoot root = roots.remove(known.key());
            boolean runsOnCard =
                    root == null || (root.former() == null && root.replaces().equals(known.serial()));
            if (!runsOnCard && !node.health().isOffOnPurpose()) {
                throw Refusal.badInput(node.label(status.plan()) + " may be running on its root. First: scmt poweroff "
                        + node.label(status.plan()));
            }
        }));
        call.send(new Note("No root is kept for "
                + NodeSets.fold(
                        nodes.stream().map(node -> node.label(status.plan())).toList()) + "."));
    }

    private void reimage(NetbootCalls.Reimage request, Call<Progress> call) {
        UpkeepCalls.Rollout rollout = new UpkeepCalls.Rollout(
                request.nodes(), request.atOnce(), request.timeoutSeconds(), false, request.now(), request.detach());
        List<Device> nodes = upkeep.nodes(rollout);
        List<Host> hosts = nodes.stream()
                .map(node -> Host.node(node, reconciler.status().plan()))
                .toList();
        Map<String, String> images = new HashMap<>();
        for (Host host : hosts) {
            NodeRoot root = store.current().roots().get(host.key());
            if (root == null) {
                throw Refusal.badInput(
                        "Nothing was done, as " + host.name() + " boots from its card. See: scmt netboot --help");
            }
            images.put(
                    host.key(),
                    imageFor(
                                    host,
                                    request.image(),
                                    store.current().get(root.layers().image()))
                            .name());
        }
        space.require(1);
        store.changeRoots(roots ->
                images.forEach((key, image) -> roots.computeIfPresent(key, (same, root) -> root.awaiting(image))));
        upkeep.roll(UpkeepRequest.Kind.REIMAGE, nodes, rollout, call);
    }

    /** A node that has an image keeps it, unless a scope gives it another. */
    private Image imageFor(Host host, @Nullable String named, @Nullable Image own) {
        ClusterState state = reconciler.state();
        Netboot netboot = store.current();
        Platform platform = own != null && own.contents() != null
                ? own.contents().platform()
                : Platform.of(host.facts())
                        .orElseThrow(() -> Refusal.badInput(host.name() + " is "
                                + host.facts().architecture() + ", for which there is no network boot."));
        Predicate<NodeScope> covers = scope -> state.covers(scope, host);
        Image image = named != null
                ? netboot.get(named)
                : netboot.inScope(platform, covers)
                        .or(() -> Optional.ofNullable(own))
                        .or(() -> netboot.chooseFor(platform, covers))
                        .orElseThrow(() -> Refusal.badInput("No image is the default for " + platform + ", which "
                                + host.name() + " needs. Add --image, or see: scmt image list"));
        if (!imports.isReady(image) || !image.isFor(platform)) {
            throw Refusal.badInput(image.name() + " is not a ready image for " + platform + ", which " + host.name()
                    + " needs. See: scmt image list");
        }
        return image;
    }
}
