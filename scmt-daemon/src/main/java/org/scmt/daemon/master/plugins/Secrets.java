package org.scmt.daemon.master.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;

/** The values that no log or listing may show: the settings that are declared secret or came from a reference, and a URL's password. */
public record Secrets(Set<String> values) {
    private static final String MASK = "***";
    /** A password may contain any character, so it extends to the last @ before the path. */
    private static final Pattern URL_LOGIN = Pattern.compile("(?<=://)([^\\s:/]{0,500}):([^\\s/]{1,2000})@");
    /** A typed password may also contain an unescaped slash or space. A colon and digits before a slash are a port. */
    private static final Pattern TYPED_URL_LOGIN =
            Pattern.compile("(?<=://)([^\\s:/\\[]{0,500}):(?![0-9]*/)(.{1,2000})@");
    /** Shorter parts of a secret would match by chance. */
    private static final int SHORTEST_PART = 4;

    public static Secrets in(List<StepOwner> plugins, Function<StepOwner, Map<String, String>> settings) {
        Set<String> values = new HashSet<>();
        for (StepOwner plugin : plugins) {
            settings.apply(plugin).forEach((key, value) -> {
                if (plugin.manifest().secrets().contains(key)) {
                    values.add(value);
                }
                Stream.of(URL_LOGIN, TYPED_URL_LOGIN)
                        .flatMap(pattern -> pattern.matcher(value).results())
                        .forEach(
                                login -> values.addAll(List.of(login.group(2), login.group(1) + ":" + login.group(2))));
            });
        }
        return new Secrets(values);
    }

    public static boolean isSecret(StepOwner plugin, String key, String value) {
        return !in(List.of(plugin), same -> Map.of(key, value)).values.isEmpty();
    }

    /** A setting as a listing shows it. */
    public static String shown(StepOwner plugin, @Nullable Install install, String key, String value) {
        boolean referenced = install != null && install.references().containsKey(key);
        return (referenced || plugin.manifest().secrets().contains(key)) && !value.isEmpty()
                ? MASK
                : hideLogins(TYPED_URL_LOGIN, hideLogins(URL_LOGIN, value));
    }

    /** Adds the settings that came from a reference. A short one, such as a count, would hide half of a log. */
    public Secrets withReferenced(Collection<Install> installs) {
        Set<String> all = new HashSet<>(values);
        installs.forEach(install -> install.settings().forEach((key, value) -> {
            if (install.references().containsKey(key) && value.length() >= SHORTEST_PART) {
                all.add(value);
            }
        }));
        return new Secrets(all);
    }

    public Secrets with(String value) {
        return new Secrets(Stream.concat(values.stream(), Stream.of(value)).collect(Collectors.toSet()));
    }

    /** The text may be the end of a longer output, and so begin inside a secret. */
    public String hideIn(String text) {
        String hidden = hideLogins(URL_LOGIN, text);
        for (String secret : values.stream()
                .flatMap(Secrets::spellings)
                .sorted(Comparator.comparing(String::length).reversed())
                .toList()) {
            hidden = hideEndOf(secret, hidden.replace(secret, MASK));
        }
        return hidden;
    }

    private static String hideLogins(Pattern login, String text) {
        return login.matcher(text).replaceAll("$1:" + MASK + "@");
    }

    private static String hideEndOf(String secret, String text) {
        for (int cut = 1; secret.length() - cut >= SHORTEST_PART; cut++) {
            if (text.regionMatches(0, secret, cut, secret.length() - cut)) {
                return MASK + text.substring(secret.length() - cut);
            }
        }
        return text;
    }

    /** Returns the forms a program may print: plain, line by line, in a Bash trace, a URL or an HTTP header. */
    private static Stream<String> spellings(String secret) {
        if (secret.isBlank()) {
            return Stream.empty();
        }
        Stream<String> whole = Stream.of(secret.strip(), URLDecoder.decode(escapedPercents(secret), UTF_8))
                .flatMap(plain -> Stream.of(
                        Text.printable(plain),
                        plain.replace("'", "'\\''"),
                        URLEncoder.encode(plain, UTF_8),
                        Base64.getEncoder().encodeToString(plain.getBytes(UTF_8))));
        Stream<String> lines = secret.lines().map(String::strip).filter(line -> line.length() >= SHORTEST_PART);
        return Stream.concat(whole, lines).filter(spelling -> !spelling.isBlank() && !MASK.contains(spelling));
    }

    /** In a URL's login, a plus sign is not a space, and a lone percent sign is literal. */
    private static String escapedPercents(String secret) {
        return secret.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
    }

    @Override
    public String toString() {
        return "Secrets";
    }
}
