package org.scmt.daemon.app;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.spi.ContextAwareBase;
import org.scmt.daemon.base.config.Settings;
import org.slf4j.LoggerFactory;

/** Sets Logback up in code, as parsing a logback.xml would slow each start. Logback finds this class as a service. */
public final class Logging extends ContextAwareBase implements Configurator {
    @Override
    public ExecutionStatus configure(LoggerContext context) {
        PatternLayoutEncoder encoder = new PatternLayoutEncoder();
        encoder.setContext(context);
        // The journal adds the time.
        encoder.setPattern("%level %message%n");
        encoder.start();
        ConsoleAppender<ILoggingEvent> journal = new ConsoleAppender<>();
        journal.setContext(context);
        journal.setTarget("System.err");
        journal.setEncoder(encoder);
        journal.start();
        context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(journal);
        // Until the settings apply, the output may go to an admin's terminal.
        setLevels(context, new Settings.Log("warn", "error"));
        // Boards often disconnect, and SCMT reports that in its own messages.
        context.getLogger("org.apache.sshd").setLevel(Level.OFF);
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    static void apply(Settings.Log levels) {
        setLevels((LoggerContext) LoggerFactory.getILoggerFactory(), levels);
    }

    private static void setLevels(LoggerContext context, Settings.Log levels) {
        context.getLogger("org.scmt").setLevel(Level.toLevel(levels.own()));
        context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.toLevel(levels.libraries()));
    }
}
