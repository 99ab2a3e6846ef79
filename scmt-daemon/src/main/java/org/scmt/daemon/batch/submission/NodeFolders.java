package org.scmt.daemon.batch.submission;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.scmt.api.base.Text;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.reconciler.CommandShellLookup;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.invoked.Refusal;

/** Tells whether the nodes have the folder that a job is to run in. */
public record NodeFolders(CommandShellLookup commandShells) {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    /** A node that does not answer is checked when the job starts there. */
    public void require(Path folder, String user, List<Host> nodes) throws IOException {
        if (folder.normalize().startsWith("/cluster") && !Files.isDirectory(folder)) {
            throw Refusal.badInput("There is no folder " + Text.line(folder.toString(), 300)
                    + ". Give one that is there, under /cluster.");
        }
        if (Files.isDirectory(folder)
                && Files.isDirectory(Path.of("/cluster"))
                && folder.toRealPath().startsWith(Path.of("/cluster").toRealPath())) {
            return;
        }
        List<String> lacking =
                new ArrayList<>(Timers.inParallel(nodes, node -> lacks(node, folder, user) ? node.name() : ""));
        lacking.removeIf(String::isEmpty);
        if (!lacking.isEmpty()) {
            throw Refusal.badInput("The folder " + Text.line(folder.toString(), 300) + " is not on "
                    + NodeSets.fold(lacking) + ", or " + user + " may not enter it there"
                    + ". The nodes share only /cluster, so submit from a folder there, such as a user's home.");
        }
    }

    private boolean lacks(Host node, Path folder, String user) {
        try {
            CommandShells shells = commandShells.on(node).orElse(null);
            List<String> test = List.of("test", "-d", folder + "/.");
            return shells != null && shells.run(user, test, TIMEOUT).exit() == 1;
        } catch (IOException e) {
            return false;
        }
    }
}
