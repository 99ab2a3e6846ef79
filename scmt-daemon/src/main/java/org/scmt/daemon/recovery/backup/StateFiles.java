package org.scmt.daemon.recovery.backup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.scmt.api.base.Layout;

/** The files that no step could make again, and that another master needs. Their names start with etc or data. */
public record StateFiles(Layout layout) {
    static final String ETC = "etc";
    static final String DATA = "data";
    private static final List<String> OF_DATA = List.of("keys", "tokens", "tls", "passwords", "state");

    /** Drafts, and what steps have recorded about this machine only, such as the packages they installed. */
    private static final Pattern LEFT_OUT = Pattern.compile(
            "data/state/([^/]+/(needed-)?packages|declared/.*|core/(benchmark|dns-hosts|ip_forward|mac-of-|rebooted-for-).*)|.*/\\.scmt-[0-9]+\\.tmp");

    /** What would be out of date by the time of a restore, such as Slurm's running jobs. */
    private static final Pattern ONLY_FOR_STANDBY = Pattern.compile("data/state/[^/]+/standby(/.*)?");

    Map<String, Path> forBackup() throws IOException {
        Map<String, Path> files = all();
        files.keySet().removeIf(ONLY_FOR_STANDBY.asMatchPredicate());
        return files;
    }

    /** Folders come before their contents. */
    public Map<String, Path> all() throws IOException {
        Map<String, Path> files = new LinkedHashMap<>();
        gather(layout.etc().toRealPath(), ETC, files);
        for (String part : OF_DATA) {
            gather(layout.data().resolve(part), DATA + "/" + part, files);
        }
        files.keySet()
                .removeIf(name -> LEFT_OUT.matcher(name).matches()
                        || Set.of(layout.standbySettings(), layout.pairKey()).contains(pathOf(name)));
        return files;
    }

    public Path pathOf(String name) {
        Path path = Path.of(name);
        return path.startsWith(ETC)
                ? layout.etc().resolve(Path.of(ETC).relativize(path))
                : layout.data().resolve(Path.of(DATA).relativize(path));
    }

    static void gather(Path top, String name, Map<String, Path> files) throws IOException {
        if (Files.isSymbolicLink(top) || Files.isRegularFile(top)) {
            files.put(name, top);
        } else if (Files.isDirectory(top)) {
            try (Stream<Path> inside = Files.list(top)) {
                files.put(name, top);
                for (Path path : inside.sorted().toList()) {
                    gather(path, name + "/" + path.getFileName(), files);
                }
            } catch (NoSuchFileException e) {
                // A step has just deleted the folder.
            }
        }
    }
}
