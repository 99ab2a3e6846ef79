package org.scmt.daemon.master.users;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.lang3.RandomStringUtils;
import org.scmt.api.base.Program;
import org.scmt.daemon.remote.shell.Scripts;

/** Gives users who have no key a first password for the master, unless its SSH server refuses passwords. */
public record FirstPasswords(String script, Path handOver) {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    /** Leaves out characters that are easily misread. Twelve characters give 59 bits. */
    private static final String LETTERS = "abcdefghjkmnpqrstuvwxyz23456789";

    /** Writes each password to a file for the step that sets it. Returns the lines to show the admin once. */
    public List<String> give(List<User> users) throws IOException {
        Map<String, List<String>> facts = Program.run(
                        Scripts.bash(script, users.stream().map(User::name).toArray(String[]::new)), "", TIMEOUT)
                .output()
                .lines()
                .map(line -> List.of(line.split(" ")))
                .collect(Collectors.toMap(
                        words -> words.get(0), words -> words.subList(1, words.size()), (first, second) -> first));
        BiPredicate<User, String> is =
                (user, fact) -> facts.getOrDefault(user.name(), List.of()).contains(fact);
        List<String> notes = new ArrayList<>();
        for (User user : users) {
            if (user.keys().isEmpty() && !is.test(user, "keys-only") && !is.test(user, "has-password")) {
                notes.add("First password of " + user.name() + ": " + store(user));
            }
        }
        if (!notes.isEmpty()) {
            notes.add("A first password is shown only now, and must be changed at the first login to the master.");
        }
        Function<Predicate<User>, String> names =
                chosen -> users.stream().filter(chosen).map(User::name).collect(joining(", "));
        String keyless = names.apply(user -> user.keys().isEmpty() && is.test(user, "keys-only"));
        if (!keyless.isEmpty()) {
            notes.add("The master's SSH server takes keys only, which SCMT leaves as it is. These cannot log in yet: "
                    + keyless + ". Give each a key with: scmt user add NAME --key FILE");
        }
        String unlisted = names.apply(user -> is.test(user, "not-listed"));
        if (!unlisted.isEmpty()) {
            notes.add(
                    "The master's SSH server lets in only the accounts of its AllowUsers or AllowGroups. Add these there: "
                            + unlisted + ".");
        }
        return notes;
    }

    private String store(User user) throws IOException {
        String letters = RandomStringUtils.secure().next(12, LETTERS);
        String password = letters.replaceAll("(.{4})(?=.)", "$1-");
        Files.createDirectories(
                handOver, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        Files.writeString(handOver.resolve(user.name()), password + "\n");
        return password;
    }
}
