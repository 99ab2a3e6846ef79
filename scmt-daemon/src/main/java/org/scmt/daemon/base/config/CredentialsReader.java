package org.scmt.daemon.base.config;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

public final class CredentialsReader {
    private static final int MAX_LOGINS = 200;

    private CredentialsReader() {}

    /** Reports all errors in one refusal. A key's path may be relative to the file. */
    public static List<Credential> read(Path file) {
        ConfigErrors errors = new ConfigErrors();
        Yaml root = YamlReader.read(file, errors);
        List<Yaml> items = root instanceof Yaml.Sequence list
                ? list.items()
                : root instanceof Yaml.Blank ? List.of() : List.of(root);
        if (items.size() > MAX_LOGINS) {
            errors.add(
                    file.toString(),
                    "has more than " + MAX_LOGINS + " logins. Give the boards the master's key instead.");
        }
        List<Credential> credentials = new ArrayList<>();
        for (Yaml item : items) {
            if (!(item instanceof Yaml.Blank)) {
                credentials.add(credential(item, file, errors));
            }
        }
        errors.refuseIfAny();
        return List.copyOf(credentials);
    }

    private static Credential credential(Yaml item, Path file, ConfigErrors errors) {
        YamlFields fields = new YamlFields(item, Set.of("user", "password", "key"), errors);
        String user = fields.text("user").orElse("").strip();
        if (item instanceof Yaml.Mapping && !user.matches("[\\p{L}\\w][\\p{L}\\p{M}\\w.@-]{0,63}")) {
            errors.add(item.place(), "a login starts with '- user: NAME', and the name has no spaces.");
        }
        String password = fields.text("password").orElse(null);
        if (fields.keys().contains("password") && fields.get("password") instanceof Yaml.Blank blank) {
            errors.add(blank.place(), "the password is empty. Put quotes around one that starts with #.");
        } else if (password != null && password.chars().anyMatch(Character::isISOControl)) {
            errors.add(fields.get("password").place(), "a password is one line of text.");
        }
        Path key = fields.text("key")
                .filter(text -> text.indexOf(0) < 0)
                .map(file::resolveSibling)
                .orElse(null);
        if (key != null && !Files.isRegularFile(key)) {
            errors.add(fields.get("key").place(), "there is no such key file. Give the path of a private key.");
        }
        return new Credential(user, password, key);
    }
}
