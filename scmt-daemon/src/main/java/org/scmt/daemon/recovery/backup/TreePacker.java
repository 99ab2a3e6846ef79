package org.scmt.daemon.recovery.backup;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.scmt.api.base.Layout;

/**
 * Streams trees as a tar, while their owners go on working in them.
 *
 * @param output the file that the stream is saved to, if that is on this machine
 */
record TreePacker(Layout layout, List<Tree> trees, Optional<Path> output) {
    /** Matches only at the end of the line, so that a file name cannot imitate the message. */
    private static final Pattern CHANGED =
            Pattern.compile("(?s).*(: file changed as we read it|: File removed before we read it|; padding with zeros"
                    + "|: No such file or directory|: Not a directory|: Too many levels of symbolic links)");

    /** About how long the stream will be. */
    long estimate() throws IOException {
        List<String> command = new ArrayList<>(List.of("du", "--summarize", "--total", "--block-size=1", "--"));
        for (Tree tree : trees) {
            command.add((tree.equals(Tree.SHARED) ? shared() : layout.root().resolve(tree.source())).toString());
        }
        Process du = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (BufferedReader lines = du.inputReader()) {
            return lines.lines()
                    .filter(line -> line.matches("[0-9]{1,18}\t.*"))
                    .mapToLong(line -> Long.parseLong(line.substring(0, line.indexOf('\t'))))
                    .max()
                    .orElse(0);
        }
    }

    void pack(OutputStream into, TruncatedLines changed, TruncatedLines missing) throws IOException {
        try (TarProcess tar = new TarProcess(
                arguments(),
                line -> (CHANGED.matcher(line).matches() ? changed : missing)
                        .add(line.replaceFirst("^\\./", "/cluster/")))) {
            tar.output().transferTo(into);
            // Exit status 1 only means that files have changed.
            if (tar.exit() > 1) {
                throw new IOException("tar failed: " + String.join("; ", missing.lines()));
            }
        }
    }

    private List<String> arguments() throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "--create",
                "--format=posix",
                "--pax-option=delete=atime,delete=ctime",
                "--sparse",
                "--ignore-failed-read",
                "--warning=no-file-ignored",
                "--transform=s,^\\.\\(/\\|$\\)," + Tree.SHARED.source() + "\\1,S",
                "--no-wildcards-match-slash",
                "--exclude=./" + StagedTrees.FOLDER,
                "--exclude=./*/" + StagedTrees.FOLDER,
                "--directory=" + layout.root()));
        trees.stream()
                .filter(tree -> !tree.equals(Tree.SHARED))
                .forEach(tree -> arguments.add("--add-file=" + tree.source()));
        if (trees.contains(Tree.SHARED)) {
            Path shared = shared();
            output.filter(file -> file.startsWith(shared)).ifPresent(file -> {
                String pattern = "./" + shared.relativize(file).toString().replaceAll("[*?\\[\\\\]", "\\\\$0");
                arguments.add("--exclude=" + pattern);
                // The temporary file that the backup command is writing.
                arguments.add("--exclude=" + pattern.substring(0, pattern.lastIndexOf('/')) + "/.scmt-[0-9]*.tmp");
            });
            arguments.addAll(List.of("--directory=" + shared, "."));
        }
        return arguments;
    }

    /** The admin may have made the shared folder a link to a larger disk. */
    private Path shared() throws IOException {
        return layout.root().resolve(Tree.SHARED.path()).toRealPath();
    }
}
