package org.scmt.daemon.base.config;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.conditions.AlertRule;
import org.scmt.invoked.Refusal;

/** The alert rules, and where notifications are sent. */
public record AlertSettings(List<AlertRule> rules, Optional<URI> webhook, List<String> recipients, Smtp smtp) {
    static final String EMAIL = "alerts.email";
    static final String RULES = "alerts.rules";
    private static final int MAX_RULES = 100;
    public static final Pattern ADDRESS = Pattern.compile("[\\w.+=%-]+@[\\w.-]+");
    private static final Pattern SERVER = Pattern.compile("([\\w.-]+)(?::([1-5]?[0-9]{1,4}))?");

    /** The mail server. If there is no user, SCMT does not log in. */
    public record Smtp(String host, int port, String from, String user, String password) {
        @Override
        public String toString() {
            return host + ":" + port;
        }
    }

    static AlertSettings read(SettingsFiles files) {
        SortedMap<String, String> texts = AlertRule.usual();
        files.namesUnder(RULES, MAX_RULES).forEach(name -> texts.putIfAbsent(name, "off"));
        List<AlertRule> rules = new ArrayList<>();
        texts.forEach((name, usual) -> files.get(RULES + "." + name, usual, text -> AlertRule.parse(name, text))
                .ifPresent(rules::add));
        Matcher server = files.get("smtp.server", "localhost", AlertSettings::server);
        return new AlertSettings(
                rules,
                files.get("alerts.webhook", "", AlertSettings::webhook),
                files.get(EMAIL, "", AlertSettings::addresses),
                new Smtp(
                        server.group(1),
                        server.group(2) == null ? 25 : Integer.parseInt(server.group(2)),
                        files.get(
                                "smtp.from",
                                "",
                                text -> addresses(text).stream().findFirst().orElse("")),
                        files.get("smtp.user", "", text -> text),
                        files.get("smtp.password", "", text -> text)));
    }

    /** Error messages never quote the URL, because it often contains a secret. */
    private static Optional<URI> webhook(String text) {
        if (text.isBlank()) {
            return Optional.empty();
        }
        try {
            URI address = new URI(text.strip());
            if (String.valueOf(address.getScheme()).matches("(?i)https?") && address.getHost() != null) {
                return Optional.of(address);
            }
        } catch (URISyntaxException e) {
            // Reported below, without the URL.
        }
        throw Refusal.badInput("write it as https://HOST/PATH, with no spaces.");
    }

    private static List<String> addresses(String text) {
        List<String> addresses = Pattern.compile("[\\s,;]+")
                .splitAsStream(text)
                .filter(word -> !word.isEmpty())
                .toList();
        addresses.stream().filter(ADDRESS.asMatchPredicate().negate()).findAny().ifPresent(odd -> {
            throw Refusal.badInput(Text.quote(odd)
                    + " is not a valid e-mail address. Write it as name@example.org, with commas between several.");
        });
        return addresses;
    }

    private static Matcher server(String text) {
        Matcher server = SERVER.matcher(text.strip());
        if (!server.matches()) {
            throw Refusal.badInput("write it as HOST or HOST:PORT.");
        }
        return server;
    }

    @Override
    public String toString() {
        return rules.toString();
    }
}
