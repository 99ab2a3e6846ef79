package org.scmt.daemon.operations.netboot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.scmt.api.base.Layout;
import org.scmt.api.operations.NetbootCalls;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.master.netboot.Image;
import org.scmt.daemon.master.netboot.ImageSource;
import org.scmt.daemon.master.netboot.NetbootStore;
import org.scmt.daemon.master.netboot.Platform;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reconciler.SingleSteps;
import org.scmt.daemon.master.steps.Step;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.nodes.devices.Facts;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.invoked.Refusal;

/** Makes the files of each stored image that has none on this master: a new one, and any after a restore or a takeover. */
public final class ImageImports {
    private static final Duration BETWEEN_TRIES = Duration.ofMinutes(30);

    private final NetbootStore store;
    private final Reconciler reconciler;
    private final SingleSteps lanes;
    private final EventLog events;
    private final Path folder;
    private final Map<String, Failure> failures = new ConcurrentHashMap<>();

    private record Failure(String message, Deadline nextTry) {}

    public ImageImports(NetbootStore store, Reconciler reconciler, SingleSteps lanes, EventLog events, Layout layout) {
        this.store = store;
        this.reconciler = reconciler;
        this.lanes = lanes;
        this.events = events;
        this.folder = layout.netboot().resolve("images");
    }

    boolean isReady(Image image) {
        return image.contents() != null && Files.exists(folder.resolve(image.folder()));
    }

    Optional<String> failureOf(Image image) {
        return Optional.ofNullable(failures.get(image.folder())).map(Failure::message);
    }

    /** Empty while it waits for its turn. */
    Optional<NetbootCalls.Unpacking> progressOf(Image image) {
        try {
            String[] words = Files.readString(folder.resolve(image.folder() + ".progress"))
                    .strip()
                    .split(" ", 3);
            return Optional.of(
                    new NetbootCalls.Unpacking(words[2], Long.parseLong(words[0]), Long.parseLong(words[1])));
        } catch (IOException notBegun) {
            return Optional.empty();
        }
    }

    /** Takes as long as the images do. */
    public void round() {
        for (Image image : store.current().byName()) {
            Failure failure = failures.get(image.folder());
            if (!isReady(image) && (failure == null || failure.nextTry().hasPassed()) && masterIsSetUp()) {
                try {
                    failures.remove(image.folder());
                    unpack(image);
                } catch (Refusal refusal) {
                    failures.put(image.folder(), new Failure(refusal.getMessage(), Deadline.after(BETWEEN_TRIES)));
                    events.add(
                            EventLog.Kind.WARNING,
                            Host.MASTER,
                            "The image " + image.name() + " failed. " + refusal.getMessage());
                }
            }
        }
    }

    /** A build needs the package cache to know its mirror. */
    private boolean masterIsSetUp() {
        ClusterStatus status = reconciler.status();
        return !status.listsPending()
                && status.tasks().stream()
                        .noneMatch(task -> task.isBusy()
                                && task.group().owner().isCore()
                                && Set.of(Trigger.MASTER_INIT, Trigger.MASTER_NODES)
                                        .contains(task.group().trigger()));
    }

    private void unpack(Image image) {
        ClusterState state = reconciler.state();
        StepGroup group = new StepGroup(state.master(), state.catalog().get(StepOwner.NETBOOT), Trigger.MASTER_IMAGE);
        Map<String, String> variables = Map.of(
                "SCMT_IMAGE", image.folder(),
                "SCMT_IMAGE_LOCATION", image.source().location(),
                "SCMT_IMAGE_SHA256", image.source() instanceof ImageSource.Download download ? download.sha256() : "",
                "SCMT_IMAGE_ARCHITECTURE",
                        image.source() instanceof ImageSource.Build build ? build.architecture() : "",
                "SCMT_IMAGE_SUITE", image.source() instanceof ImageSource.Build build ? build.suite() : "");
        Result result = Result.QUIET_SUCCESS;
        for (Step step : group.steps()) {
            result = lanes.run("_image", group, step, variables);
            if (!result.passed()) {
                throw Refusal.failed(result.lastLine());
            }
        }
        String report = result.output();
        Image.Contents contents = new Image.Contents(
                Facts.values(report, "platform", ".*")
                        .findFirst()
                        .flatMap(Platform::named)
                        .orElseThrow(() ->
                                Refusal.failed("The last step of netboot/master.image.d has printed no platform.")),
                Facts.values(report, "bytes", "[0-9]{1,18}")
                        .mapToLong(Long::parseLong)
                        .sum(),
                System.currentTimeMillis());
        String sha256 =
                Facts.values(report, "sha256", "[0-9a-f]{64}").findFirst().orElse("");
        store.changeImages(images -> images.computeIfPresent(
                image.name(),
                (name, now) -> now.folder().equals(image.folder()) ? now.unpacked(contents, sha256) : now));
        events.add(
                EventLog.Kind.NETBOOT,
                Host.MASTER,
                "The image " + image.name() + " is ready, for " + contents.platform() + ".");
    }
}
