package org.scmt.sweep.plan;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.scmt.api.base.FileNames;

/** Shell-style file name patterns: *, ? and [...]. Wildcards do not match hidden files. */
public final class Glob {
    private static final Pattern WILD = Pattern.compile("[*?\\[]");

    private Glob() {}

    public static boolean isPattern(String text) {
        return WILD.matcher(text).find();
    }

    /** A pattern that matches just this text, here and in Bash. */
    public static String escape(String text) {
        return WILD.matcher(text).replaceAll("[$0]").replace("\\", "[\\\\]");
    }

    /** Sorted, and spelled as the pattern is: relative ones start at the directory. */
    public static List<String> matches(Path directory, String pattern) throws IOException {
        List<String> found = List.of("");
        String separator = "";
        for (String part : pattern.split("/", -1)) {
            List<String> longer = new ArrayList<>();
            for (String start : found) {
                String folder = start + separator;
                for (String name : isPattern(part) ? names(directory.resolve(folder), part) : List.of(part)) {
                    longer.add(folder + name);
                }
            }
            found = longer;
            separator = "/";
        }
        return found.stream()
                .filter(path -> Files.exists(directory.resolve(path.endsWith("/") ? path + "." : path)))
                .sorted()
                .toList();
    }

    private static List<String> names(Path folder, String part) throws IOException {
        List<String> names = new ArrayList<>();
        if (Files.isDirectory(folder) && Files.isReadable(folder)) {
            // Java would read braces as a list of choices.
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, part.replace("{", "[{]"))) {
                for (Path entry : entries) {
                    names.add(FileNames.asText(entry.getFileName()));
                }
            } catch (PatternSyntaxException e) {
                return List.of(part);
            }
        }
        names.removeIf(name -> name.startsWith(".") && !part.startsWith("."));
        return names;
    }
}
