package org.scmt.cli.operations.exec;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.scmt.api.base.Text;
import org.scmt.api.base.Unpacker;
import org.scmt.api.operations.RunItem;
import org.scmt.cli.base.output.Screen;

/** Keeps each node's archive until it is whole, and then unpacks it into a folder with the node's name. */
public final class Fetch extends Transfer {
    /** The exit status of bootstrap/send.sh if the archive is complete except for the files that it reported. */
    private static final Integer SOME_LEFT_OUT = 3;

    private final Path destination;
    private final OutputFiles archives;
    private int files;

    /** The destination is a folder that exists. */
    public Fetch(Screen screen, Path destination) throws IOException {
        super(screen, 0);
        this.destination = destination.toRealPath();
        this.archives = new OutputFiles(destination);
    }

    @Override
    public void output(String node, boolean stderr, byte[] bytes) throws IOException {
        if (!stderr) {
            archives.append(node, bytes);
        }
        super.output(node, stderr, bytes);
    }

    @Override
    public RunItem.Ended ended(RunItem.Ended ended) throws IOException {
        Path archive = archives.fileOf(ended.node());
        try {
            files += ended.passed() || SOME_LEFT_OUT.equals(ended.exit())
                    ? new Unpacker(destination.resolve(ended.node())).unpack(archive)
                    : 0;
        } catch (IOException e) {
            return super.ended(new RunItem.Ended(
                    ended.node(),
                    null,
                    "Cannot unpack its files: " + Text.line(String.valueOf(e.getMessage()), 300) + "."));
        } finally {
            Files.delete(archive);
        }
        return super.ended(
                SOME_LEFT_OUT.equals(ended.exit())
                        ? new RunItem.Ended(ended.node(), null, "Its other files were fetched.")
                        : ended);
    }

    public int files() {
        return files;
    }

    @Override
    public void close() throws IOException {
        archives.close();
        super.close();
    }
}
