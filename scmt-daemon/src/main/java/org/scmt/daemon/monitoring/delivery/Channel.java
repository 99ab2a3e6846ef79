package org.scmt.daemon.monitoring.delivery;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.scmt.daemon.base.config.AlertSettings;

/** A destination for notifications: a mail address or a webhook. */
public interface Channel {
    Duration TIMEOUT = Duration.ofSeconds(15);

    /** A unique name that contains no secret. */
    String name();

    String bodyOf(Notification notification);

    /** The exception's message is a short reason that contains no secret. */
    void deliver(String subject, String body) throws IOException;

    /** Each recipient is its own channel, so a retry for one sends no duplicates to the others. */
    static List<Channel> all(AlertSettings settings) {
        return Stream.concat(
                        settings.webhook().stream().<Channel>map(WebhookChannel::new),
                        settings.recipients().stream().distinct().map(recipient -> mail(settings, recipient)))
                .toList();
    }

    static Channel mail(AlertSettings settings, String recipient) {
        return new MailChannel(settings.smtp(), recipient);
    }

    static Function<String, Optional<Channel>> byName(Supplier<List<Channel>> channels) {
        return name -> channels.get().stream()
                .filter(channel -> channel.name().equals(name))
                .findAny();
    }
}
