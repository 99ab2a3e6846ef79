package org.scmt.daemon.remote.shell;

import java.nio.file.Path;
import java.time.Duration;
import org.scmt.daemon.base.folders.Folder;

/** Another way to get a folder's archive to a host than through its shell. */
public interface ArchiveRoute {
    ArchiveRoute NONE = (folder, file, limit) -> false;

    /** Returns whether the archive is now in that file on the host. */
    boolean bring(Folder folder, Path file, Duration limit);
}
