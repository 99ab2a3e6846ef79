package org.scmt.daemon.operations.clusterfile;

import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.base.config.Yaml.Scalar;

/**
 * The cluster file as it is written, with each value's line. The reader, the writer and the JSON Schema all follow these
 * records: a component is a key, and a nullable one may be left out.
 */
public record ClusterFile(
        @Help("The boards, by MAC. One that is not there yet counts as approved.") @Nullable
        Map<Scalar, NodeEntry> nodes,

        @Help("Each group is a node set such as node-[1-4], or a condition such as model=*Pi 5*.") @Nullable
        Map<Scalar, NodeSetText> groups,

        @Help("The systems that boards boot from the master, by name.") @Nullable
        Map<Scalar, ImageEntry> images,

        @Help("The plugins, by name.") @Nullable Map<Scalar, PluginEntry> plugins,
        @Help("Packages of the nodes' system.") @Nullable List<PackageEntry> packages,
        @Help("Files on the nodes.") @Nullable List<FileEntry> files,
        @Help("systemd units on the nodes.") @Nullable List<ServiceEntry> services,
        @Help("The users, by login name.") @Nullable Map<Scalar, UserEntry> users,
        @Help("The job queues, by name.") @Nullable Map<Scalar, QueueEntry> queues,

        @Help("When nodes that have other duties take jobs.") @Nullable
        List<PolicyEntry> policies) {
    public static final ClusterFile EMPTY = new ClusterFile(null, null, null, null, null, null, null, null, null, null);

    static final String ON = "A node set, which is followed as its groups change. Default: every node.";

    public record NodeEntry(
            @Help("The number in the node's name.") Scalar id) {}

    public record ImageEntry(
            @Help("A disk image or a root archive: a URL, or an absolute path on the master.") @Nullable
            Scalar from,

            @Help("Its checksum.") @Nullable Scalar sha256,

            @Help("In the place of from: builds Debian for arm64, armhf or amd64.") @Nullable
            Scalar build,

            @Help("The release of Debian to build.") @Nullable
            Scalar suite,

            @Help("The archive to build it from.") @Nullable Scalar mirror,

            @Help("true if a new board gets this image when no scope gives it another.") @Nullable
            Scalar isDefault,

            @Help("The nodes that get this image at their first boot, or at a reimage.") @Nullable
            NodeSetText on) {}

    public record PluginEntry(
            @Help(ON) @Nullable NodeSetText on,

            @Help("The settings that differ from the plugin's defaults.") @Nullable
            Map<Scalar, Value> settings) {}

    public record PackageEntry(
            @Help("As apt or dnf names them.") List<Scalar> names,
            @Help(ON) @Nullable NodeSetText on) {}

    public record FileEntry(
            @Help("An absolute path.") Scalar path,
            @Help(ON) @Nullable NodeSetText on,
            @Help("In octal. Default: 644.") @Nullable Scalar mode,

            @Help("USER or USER:GROUP. Default: root.") @Nullable
            Scalar owner,

            @Help("A unit to restart when the content changes.") @Nullable
            Scalar restart,

            @Help("What the file holds.") @Nullable Value content,

            @Help("Like content, with each {{VARIABLE}} filled in.") @Nullable
            Value template) {}

    public record ServiceEntry(
            @Help("The unit's name.") Scalar name,

            @Help("running (the default) or stopped, now and after each boot.") @Nullable
            Scalar state,

            @Help(ON) @Nullable NodeSetText on) {}

    public record UserEntry(
            @Help("Default: the next free one.") @Nullable Scalar uid,
            @Help("Public SSH keys.") @Nullable List<Value> keys) {}

    public record QueueEntry(
            @Help("Its share of the core time. Default: 1.") @Nullable
            Scalar weight,

            @Help("How often a job runs again if its node dies. Default: 2.") @Nullable
            Scalar retries,

            @Help("After each such time, a job's nice value rises.") @Nullable
            Scalar niceAfter,

            @Help("The time limit of a job that gives none.") @Nullable
            Scalar defaultTime,

            @Help("The longest time limit.") @Nullable Scalar maxTime,

            @Help("The most cores that one user holds at once.") @Nullable
            Scalar maxCores) {}

    public record PolicyEntry(
            @Help("A node set.") NodeSetText nodes,
            @Help("One directive on each line.") Value text) {}

    /** A value for a file that is being written. */
    public static Scalar scalar(Object value) {
        return new Scalar("", value.toString());
    }

    static String keyOf(RecordComponent component) {
        // Java has reserved the word default.
        return component
                .getName()
                .replace("isDefault", "default")
                .replaceAll("[A-Z]", "-$0")
                .toLowerCase(Locale.ROOT);
    }

    static boolean isRequired(RecordComponent component) {
        return !component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }
}
