package org.scmt.daemon.batch.submission;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.scmt.api.base.Program;
import org.scmt.api.base.ShellWords;
import org.scmt.api.base.Text;
import org.scmt.daemon.master.users.Account;
import org.scmt.invoked.Refusal;

/**
 * The script that a job's command begins with, as in "./job.sh 7" or "bash job.sh".
 *
 * @param typed its name in the command
 */
record JobScript(String typed, Path file, Map<SbatchOption, String> sbatchOptions) {
    private static final int HEAD_BYTES = 64 * 1024;
    private static final Duration LIMIT = Duration.ofSeconds(10);

    /** The script is read with the user's rights, because an error message may quote it. */
    static Optional<JobScript> of(List<String> words, Path folder, Account user) throws IOException {
        List<String> parts = words.size() > 1 ? words : wordsIn(words.get(0));
        boolean byShell = parts.size() > 1 && parts.get(0).matches("(/usr)?(/bin/)?(ba)?sh");
        String typed = parts.get(byShell ? 1 : 0);
        Path file = typed.startsWith("~/") ? Path.of(user.home(), typed.substring(2)) : folder.resolve(typed);
        if (!(byShell || typed.contains("/")) || !Files.isRegularFile(file)) {
            return Optional.empty();
        }
        Program.Outcome head =
                Program.run(user.running(List.of("head", "--bytes=" + HEAD_BYTES, "--", file.toString())), "", LIMIT);
        if (head.exit() != 0) {
            return Optional.empty();
        }
        requireUnixText(head.output(), typed);
        return Optional.of(new JobScript(typed, file.normalize(), SbatchLines.parse(head.output(), typed)));
    }

    /** With CRLF, the kernel would say only "not found", and a shell would treat each CR as part of a word. */
    static void requireUnixText(String head, String typed) {
        boolean crlf = head.matches("(?s)[^\n\0]*\r\n[^\0]*");
        if (crlf || head.startsWith("\ufeff")) {
            throw Refusal.badInput(
                    Text.quote(typed) + (crlf ? " has Windows line ends" : " begins with a byte order mark")
                            + ", so it would not run. Fix it with: sed -i '1s/^\\xef\\xbb\\xbf//; s/\\r$//' FILE");
        }
    }

    /** sbatch's quoting rules are close enough to the shell's to find a line's first two words. */
    private static List<String> wordsIn(String line) {
        try {
            List<String> words = List.copyOf(SbatchLines.words(line));
            return words.isEmpty() ? List.of("") : words;
        } catch (Refusal e) {
            return List.of("");
        }
    }

    /** The same command with the script's full path, so that it can run in another folder. */
    List<String> namedInFull(List<String> words) {
        if (words.size() > 1) {
            return words.stream()
                    .map(word -> word.equals(typed) ? file.toString() : word)
                    .toList();
        }
        String full = Matcher.quoteReplacement(ShellWords.quote(List.of(file.toString())));
        return List.of(words.get(0).replaceFirst("(?<!\\S)(['\"]?)" + Pattern.quote(typed) + "\\1", full));
    }
}
