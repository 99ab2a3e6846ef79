package org.scmt.daemon.monitoring.delivery;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.scmt.daemon.base.config.AlertSettings;

/** A way to reach the owner. */
public interface Channel {
    Duration TIMEOUT = Duration.ofSeconds(15);

    /** Tells it from the others, and holds no secret. */
    String name();

    String bodyOf(Notification notification);

    /** A failure says why in a few words, with no secret among them. */
    void deliver(String subject, String body) throws IOException;

    /** Each recipient is a channel, so that one who refuses mail costs the others no duplicates. */
    static List<Channel> all(AlertSettings settings) {
        return Stream.concat(
                        settings.webhook().stream().<Channel>map(WebhookChannel::new),
                        settings.recipients().stream().distinct().map(recipient -> mail(settings, recipient)))
                .toList();
    }

    static Channel mail(AlertSettings settings, String recipient) {
        return new MailChannel(settings.smtp(), recipient);
    }

    static Function<String, Optional<Channel>> byName(List<Channel> channels) {
        return name ->
                channels.stream().filter(channel -> channel.name().equals(name)).findAny();
    }
}
