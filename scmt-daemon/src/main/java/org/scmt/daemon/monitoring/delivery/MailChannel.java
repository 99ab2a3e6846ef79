package org.scmt.daemon.monitoring.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.config.AlertSettings;

/** Mails each notification to one address, as plain text. */
record MailChannel(AlertSettings.Smtp smtp, String recipient) implements Channel {
    private static final int TLS_FROM_THE_START = 465;

    @Override
    public String name() {
        return "mail to " + recipient;
    }

    @Override
    public String bodyOf(Notification notification) {
        return notification.text() + "\n";
    }

    @Override
    public void deliver(String subject, String body) throws IOException {
        try {
            MimeMessage message = new MimeMessage(Session.getInstance(properties()));
            message.setFrom(smtp.from().isEmpty() ? recipient : smtp.from());
            message.setRecipients(Message.RecipientType.TO, recipient);
            message.setSubject(subject, UTF_8.name());
            message.setText(body, UTF_8.name());
            message.setHeader("Auto-Submitted", "auto-generated");
            Transport.send(
                    message,
                    smtp.user().isEmpty() ? null : smtp.user(),
                    smtp.user().isEmpty() ? null : smtp.password());
        } catch (MessagingException e) {
            throw new IOException(smtp + ": "
                    + Text.line(
                            String.valueOf(ExceptionUtils.getRootCause(e).getMessage())
                                    .strip(),
                            200));
        }
    }

    /** A password is sent only over TLS, to a server with a valid certificate. */
    private Properties properties() {
        Properties properties = new Properties();
        BiConsumer<String, Object> set = (key, value) -> properties.setProperty("mail.smtp." + key, value.toString());
        set.accept("host", smtp.host());
        set.accept("port", smtp.port());
        set.accept("ssl.enable", smtp.port() == TLS_FROM_THE_START);
        set.accept("starttls.enable", !smtp.user().isEmpty());
        set.accept("starttls.required", !smtp.user().isEmpty() && smtp.port() != TLS_FROM_THE_START);
        List.of("connectiontimeout", "writetimeout", "timeout").forEach(key -> set.accept(key, TIMEOUT.toMillis()));
        return properties;
    }
}
