package org.scmt.daemon.master.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.scmt.daemon.app.Fixtures;

class SecretsTest {
    static final StepOwner PLUGIN =
            Fixtures.owner("p", "plugin.yaml", "settings: {url: '', api-key: ''}\nsecrets: [API_Key]");

    static Secrets of(String key, String value) {
        return Secrets.in(List.of(PLUGIN), plugin -> Map.of(key, value));
    }

    @Test
    void aUrlsPasswordIsHiddenHoweverAProgramPrintsIt() {
        assertThat(of("url", "https://ada:p%40ss+word@host/a.tgz")
                        .hideIn("GET https://ada:p%40ss+word@host/a.tgz, as p@ss+word, Basic YWRhOnBAc3Mrd29yZA=="))
                .isEqualTo("GET https://ada:***@host/a.tgz, as ***, Basic ***");
    }

    @Test
    void aListingShowsAllButTheSecret() {
        assertThat(Secrets.shown(PLUGIN, null, "url", "ftp://ada:a/b c@d@host/x"))
                .isEqualTo("ftp://ada:***@host/x");
        assertThat(Secrets.shown(PLUGIN, null, "url", "http://host:8080/@ada")).isEqualTo("http://host:8080/@ada");
        assertThat(Secrets.shown(PLUGIN, null, "api-key", "anything")).isEqualTo("***");
    }

    @Test
    void aSlipInTheListOfSecretsBreaksThePlugin() {
        assertThat(Fixtures.owner("p", "plugin.yaml", "settings: {password: ''}\nsecrets: [pasword]")
                        .problems())
                .singleElement()
                .asString()
                .contains("Did you mean password?");
    }

    @Property(seed = "48", tries = 300)
    void noPartOfASecretSurvivesAnOutputThatIsCutOrTraced(@ForAll long seed) {
        Random random = new Random(seed);
        String secret = random.ints(30, 0, 14)
                        .mapToObj(at -> "QWZXJK%'+@/ $\\".substring(at, at + 1))
                        .collect(joining())
                + "QWZX";
        String output =
                secret + " + echo '" + secret.replace("'", "'\\''") + "'\nurl?key=" + URLEncoder.encode(secret, UTF_8);
        assertThat(of("api-key", secret).hideIn(output.substring(random.nextInt(30))))
                .doesNotContain("QWZX");
    }
}
