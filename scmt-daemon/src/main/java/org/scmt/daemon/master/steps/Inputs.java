package org.scmt.daemon.master.steps;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.scmt.daemon.base.common.Digest;
import org.scmt.daemon.base.folders.Folder;
import org.scmt.daemon.base.folders.FolderFile;

/**
 * What a step depends on: everything that is named in its script or in a file that it names, even in a comment.
 *
 * @param digest a digest of the script and the files that it names
 * @param variables a name that ends in an underscore matches all names that start with it
 * @param exports path prefixes in the owner's export folder
 */
public record Inputs(String digest, Set<String> variables, Set<String> exports) {
    private static final Pattern VARIABLE = Pattern.compile("SCMT_[A-Z0-9_]*");
    private static final Pattern EXPORT = Pattern.compile("/export\\b\"?/?\"?([\\w.+/-]*)");
    private static final Pattern OWN_PATH = Pattern.compile("SCMT_DIR}?\"?/\"?([\\w.+/-]*)");
    private static final Pattern WORD = Pattern.compile("[\\w.+/-]+");

    static Inputs of(String step, Folder folder) {
        Set<String> variables = new TreeSet<>();
        Set<String> exports = new TreeSet<>();
        Map<String, FolderFile> named = new HashMap<>();
        Deque<String> unread = new ArrayDeque<>(List.of(step));
        while (!unread.isEmpty()) {
            String path = unread.remove();
            FolderFile file = folder.files().get(path);
            if (file == null || named.put(path, file) != null) {
                continue;
            }
            if (file instanceof FolderFile.Small small) {
                VARIABLE.matcher(small.bytes()).results().forEach(match -> variables.add(match.group()));
                EXPORT.matcher(small.bytes()).results().forEach(match -> exports.add(match.group(1)));
                unread.addAll(pathsIn(small.bytes(), folder));
            } else if (path.equals(step)) {
                // A program that is too large to read may use any setting.
                variables.add("SCMT_SETTING_");
                exports.add("");
            }
        }
        List<String> parts = new ArrayList<>();
        new TreeMap<>(named).forEach((path, file) -> parts.addAll(List.of(path, file.digest())));
        return new Inputs(Digest.of(parts), variables, exports);
    }

    /** A path that contains a variable, as in templates/$name.conf, matches every file with that prefix. */
    private static Set<String> pathsIn(String text, Folder folder) {
        Set<String> paths = new HashSet<>();
        OWN_PATH.matcher(text)
                .results()
                .map(match -> match.group(1))
                .distinct()
                .forEach(start -> paths.addAll(helpers(start, folder)));
        WORD.matcher(text).results().map(MatchResult::group).distinct().forEach(word -> {
            String path = word.replaceFirst("^(/?\\.\\.?)?/", "").replaceFirst("\\.$", "");
            if (folder.files().containsKey(path) || path.indexOf('/') > 0) {
                paths.addAll(helpers(path, folder));
            }
        });
        return paths;
    }

    /** Steps and the manifest are not inputs. Otherwise one edit would rerun every step. */
    private static List<String> helpers(String start, Folder folder) {
        return folder.startingWith(start).keySet().stream()
                .filter(path ->
                        !path.matches("(master|device)\\.\\w+\\.d/[^/]+|plugin\\.yaml") && !StepFinder.isLeftover(path))
                .toList();
    }

    public boolean names(String variable) {
        return variables.contains(variable)
                || variables.stream()
                        .anyMatch(start ->
                                start.endsWith("_") && start.length() > "SCMT_".length() && variable.startsWith(start));
    }
}
