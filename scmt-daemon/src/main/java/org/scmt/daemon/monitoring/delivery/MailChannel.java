package org.scmt.daemon.monitoring.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.Map;
import java.util.Properties;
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
        Map.<String, Object>of(
                        "host",
                        smtp.host(),
                        "port",
                        smtp.port(),
                        "ssl.enable",
                        smtp.port() == TLS_FROM_THE_START,
                        "starttls.enable",
                        !smtp.user().isEmpty(),
                        "starttls.required",
                        !smtp.user().isEmpty() && smtp.port() != TLS_FROM_THE_START,
                        "connectiontimeout",
                        TIMEOUT.toMillis(),
                        "writetimeout",
                        TIMEOUT.toMillis(),
                        "timeout",
                        TIMEOUT.toMillis())
                .forEach((key, value) -> properties.setProperty("mail.smtp." + key, value.toString()));
        return properties;
    }
}
