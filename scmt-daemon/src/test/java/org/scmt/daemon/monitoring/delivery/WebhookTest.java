package org.scmt.daemon.monitoring.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.scmt.invoked.Json;

class WebhookTest {
    static Map<String, Object> bodyFor(String address, String text) throws IOException {
        return Json.CODEC.mapFrom(
                new WebhookChannel(URI.create(address)).bodyOf(new Notification("c", "s", text, List.of())));
    }

    @Test
    void discordGetsContentWithinItsLimitThatCallsNobody() throws IOException {
        Map<String, Object> body = bodyFor("https://discord.com/api/webhooks/12/a-B_3", "@everyone".repeat(999));
        assertThat((String) body.get("content")).startsWith("@everyone").hasSize(2000);
        assertThat(body).containsEntry("allowed_mentions", Map.of("parse", List.of()));
    }

    @Test
    void slackGetsNoMarkup() throws IOException {
        assertThat(bodyFor("https://hooks.slack.com/services/a/b", "<!channel> & co"))
                .containsEntry("text", "&lt;!channel&gt; &amp; co");
    }

    @Test
    void othersGetTheWholeNotice() throws IOException {
        assertThat(bodyFor("https://discord.com/api/webhooks/12/a/slack", "temp>80"))
                .containsEntry("text", "temp>80")
                .containsKeys("cluster", "subject", "alerts");
    }
}
