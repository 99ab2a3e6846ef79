package org.scmt.daemon.monitoring.delivery;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Retries a failed message. Servers have no common way to report a permanent rejection, so a short test message shows
 * whether the channel or the message is at fault.
 *
 * @param where the command that shows what the message was about
 */
public record DeliveryRetry(Channel channel, String cluster, String where) {
    /**
     * Returns why the message is dropped, if the server accepts a short substitute but still refuses the original.
     *
     * @throws IOException if nothing gets through, and the message must be kept
     */
    public Optional<String> deliver(String subject, String body) throws IOException {
        try {
            channel.deliver(subject, body);
            return Optional.empty();
        } catch (IOException e) {
            if (!tookShortOne(subject + " (in short)") && !tookShortOne("[" + cluster + "] A message was refused")) {
                throw e;
            }
        }
        // The server may have come back just now.
        try {
            channel.deliver(subject, body);
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    private boolean tookShortOne(String subject) {
        String text = subject + "\nThe server did not take the whole message. See: " + where;
        try {
            channel.deliver(subject, channel.bodyOf(new Notification(cluster, subject, text, List.of())));
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
