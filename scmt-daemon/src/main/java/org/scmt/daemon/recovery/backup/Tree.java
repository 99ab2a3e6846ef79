package org.scmt.daemon.recovery.backup;

import java.nio.file.Path;
import java.util.List;

/**
 * A file or folder that is backed up with its owners. Both paths are relative to the root.
 *
 * @param path where a restore puts it
 * @param source where it is read, and its name in the archive
 * @param large whether the daily backups leave it out
 */
public record Tree(String path, String source, boolean large) {
    /** The last of SCMT's own files in an archive. The trees that it names follow it. */
    static final String LIST = "trees.json";

    static final Tree SHARED = new Tree("cluster", "cluster", true);

    /** The trees that a step has named with back_up. */
    static List<Tree> namedIn(String output) {
        return output.lines()
                .map(line -> line.split("\t", -1))
                .filter(words -> words.length == 4 && words[0].equals("back up"))
                .map(words -> new Tree(relative(words[1]), relative(words[2]), words[3].equals("large")))
                .toList();
    }

    private static String relative(String path) {
        return Path.of("/").relativize(Path.of("/", path).normalize()).toString();
    }
}
