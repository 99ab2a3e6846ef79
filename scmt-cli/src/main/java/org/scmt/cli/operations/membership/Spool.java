package org.scmt.cli.operations.membership;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.scmt.api.operations.MembershipCalls;

/** Leases on their way to the daemon, each an empty file named MAC_IP. */
record Spool(Path directory) {
    private record Entry(Path file, FileTime time) {}

    boolean isWritable() {
        return Files.isWritable(directory);
    }

    void add(MembershipCalls.Lease lease) throws IOException {
        Files.write(directory.resolve(lease.mac() + "_" + lease.ip()), new byte[0]);
    }

    /** Oldest first. A lease is deleted only after it was delivered. */
    void drain(Consumer<MembershipCalls.Lease> deliver) throws IOException {
        for (List<Entry> entries = entries(); !entries.isEmpty(); entries = awaitEntries()) {
            for (Entry entry : entries) {
                String[] parts = entry.file().getFileName().toString().split("_", 2);
                deliver.accept(new MembershipCalls.Lease(parts[0], parts[1]));
                Files.deleteIfExists(entry.file());
            }
        }
    }

    /** Leases come in bursts, and starting Java again for each would take a whole core. */
    private List<Entry> awaitEntries() throws IOException {
        List<Entry> entries = entries();
        for (int tries = 0; entries.isEmpty() && tries < 40; tries++) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
            entries = entries();
        }
        return entries;
    }

    private List<Entry> entries() throws IOException {
        List<Entry> entries = new ArrayList<>();
        try (var files = Files.newDirectoryStream(directory, "*_*")) {
            for (Path file : files) {
                entries.add(new Entry(file, Files.getLastModifiedTime(file)));
            }
        }
        entries.sort(Comparator.comparing(Entry::time));
        return entries;
    }
}
