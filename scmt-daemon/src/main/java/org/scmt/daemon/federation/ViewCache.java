package org.scmt.daemon.federation;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.scmt.api.federation.ClusterCalls;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.SecretFile;
import org.scmt.invoked.Json;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Caches an ObservedTree's views on disk, so unreachable clusters and routes below them survive a restart. */
final class ViewCache {
    private static final Logger LOG = LoggerFactory.getLogger(ViewCache.class);
    private static final Duration BETWEEN_WRITES = Duration.ofMinutes(30);

    private final Path file;
    private List<String> shape = List.of();
    private Deadline due = Deadline.now();
    private boolean forgotten;

    ViewCache(Path file) {
        this.file = file;
    }

    /** Returns the views as stale, and lost ones stay lost. Without a valid file, only the top cluster is known. */
    List<ClusterView> read(String name, RemoteDaemon remote) {
        List<ClusterView> views;
        try {
            views = Json.CODEC.listOfFrom(ClusterView.class, file.toFile());
        } catch (IOException e) {
            String never = Instant.EPOCH.toString();
            ClusterCalls.Head head =
                    new ClusterCalls.Head(name, remote.certificate(), remote.way(), never, true, false, null);
            views = List.of(new ClusterView(head, List.of(), List.of(), List.of()));
        }
        return views.stream()
                .map(view -> view.isLost() ? view : view.stale(null))
                .toList();
    }

    /** Writes when a cluster appears or disappears, and otherwise rarely, to reduce SD card wear. */
    synchronized void note(List<ClusterView> views) {
        List<String> now = views.stream()
                .map(view -> view.path() + " " + view.head().stale() + " "
                        + Json.write(requireNonNull(view.head().way())))
                .toList();
        if (!forgotten && (!now.equals(shape) || due.hasPassed())) {
            shape = now;
            due = Deadline.after(BETWEEN_WRITES);
            try {
                SecretFile.write(file, out -> Json.CODEC.write(views, out));
            } catch (IOException e) {
                LOG.warn("Cannot write {}: {}", file, e.toString());
            }
        }
    }

    synchronized void forget() {
        forgotten = true;
        FileUtils.deleteQuietly(file.toFile());
    }
}
