package org.scmt.daemon.master.steps;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.base.folders.Folder;
import org.scmt.daemon.base.folders.FolderFile;

/** Finds the steps in a folder, and warns about files that look like steps but will not run. */
final class StepFinder {
    private static final Pattern LEFTOVER = Pattern.compile(
            "(.*/)?[.#][^/]*|.*(~|\\.(sw[a-p]|bak|orig|rej|tmp|save|disabled|dpkg-\\w+|ucf-\\w+|rpm\\w+))");
    private static final Pattern TIME_LIMIT = Pattern.compile("(?mi)^#\\s*time-limit:\\s*([1-9][0-9]{0,4})\\s*$");
    private static final String BYTE_ORDER_MARK = new String("\ufeff".getBytes(UTF_8), ISO_8859_1);
    private static final Map<String, Trigger> DIRECTORIES =
            Arrays.stream(Trigger.values()).collect(Collectors.toMap(Trigger::directory, trigger -> trigger));

    private final Map<String, FolderFile> files = new TreeMap<>();
    private final Set<String> warnings = new TreeSet<>();

    StepFinder(Folder folder) {
        folder.files().forEach((path, file) -> files.put(path, cleaned(path, file)));
    }

    static boolean isLeftover(String path) {
        return LEFTOVER.matcher(path).matches();
    }

    Steps find() {
        List<String> paths = List.copyOf(files.keySet()).stream()
                .filter(this::isStep)
                .sorted(Comparator.comparing(path -> new String(path.getBytes(UTF_8), ISO_8859_1)))
                .toList();
        paths.forEach(path -> files.computeIfPresent(path, (same, file) -> executable(file)));
        Folder folder = Folder.of(files);
        Map<Trigger, List<Step>> steps =
                paths.stream().map(path -> step(path, folder)).collect(Collectors.groupingBy(Step::trigger));
        return new Steps(folder, steps, List.copyOf(warnings));
    }

    private boolean isStep(String path) {
        FolderFile file = requireNonNull(files.get(path));
        String[] parts = path.split("/", -1);
        if (parts.length == 1
                || isLeftover(path)
                || text(file).filter(String::isBlank).isPresent()) {
            return false;
        }
        if (!DIRECTORIES.containsKey(parts[0])) {
            if (parts[0].matches("(?i)(master|device|node)s?[._-].*")
                    || Spelling.nearest(parts[0], DIRECTORIES.keySet()).isPresent()) {
                warnings.add(Text.quote(parts[0]) + " is not an event directory, so nothing in it runs. "
                        + Spelling.suggest(parts[0], DIRECTORIES.keySet()));
            }
            return false;
        }
        boolean runnable = (file.mode() & 0111) != 0 || hasShellName(path);
        if (parts.length > 2 && runnable) {
            warnings.add(Text.line(path, 200) + " does not run: a step must be directly in " + parts[0] + ".");
        } else if (!runnable && !path.matches("(?i).*/readme[^/]*") && parts.length == 2) {
            warnings.add(Text.line(path, 200) + " does not run: end its name with .sh, or make it executable.");
        }
        return runnable && parts.length == 2;
    }

    private static Step step(String path, Folder folder) {
        String[] parts = path.split("/", 2);
        Optional<String> text = text(requireNonNull(folder.files().get(path)));
        return new Step(
                requireNonNull(DIRECTORIES.get(parts[0])),
                parts[1],
                text.map(script -> !script.startsWith("#!")).orElse(hasShellName(path)),
                text.flatMap(script -> TIME_LIMIT.matcher(script).results().findFirst())
                        .map(match -> Duration.ofSeconds(Long.parseLong(match.group(1)))),
                Inputs.of(path, folder));
    }

    /** A script saved on Windows runs like any other. */
    private static FolderFile cleaned(String path, FolderFile file) {
        return text(file)
                .map(text -> text.startsWith(BYTE_ORDER_MARK) ? text.substring(BYTE_ORDER_MARK.length()) : text)
                .filter(text ->
                        text.startsWith("#!") || hasShellName(path) || DIRECTORIES.containsKey(path.split("/", 2)[0]))
                .<FolderFile>map(text -> new FolderFile.Small(file.mode(), text.replaceAll("\r\n?", "\n")))
                .orElse(file);
    }

    private static FolderFile executable(FolderFile file) {
        return file instanceof FolderFile.Small small
                ? new FolderFile.Small(small.mode() | 0100, small.bytes(), small.digest())
                : file;
    }

    private static Optional<String> text(FolderFile file) {
        return file instanceof FolderFile.Small small && small.bytes().indexOf(0) < 0
                ? Optional.of(small.bytes())
                : Optional.empty();
    }

    private static boolean hasShellName(String path) {
        return path.toLowerCase(Locale.ROOT).endsWith(".sh");
    }
}
