package org.scmt.daemon.app;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.scmt.api.base.Layout;
import org.scmt.daemon.base.config.CurrentSettings;
import org.scmt.daemon.recovery.standby.DatabaseMove;
import org.scmt.daemon.recovery.standby.Leadership;
import org.scmt.daemon.recovery.standby.Standby;
import org.scmt.invoked.Protocol;
import org.scmt.invoked.Refusal;
import org.scmt.invoked.server.InvokedServer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the daemon. With two masters, it first waits as the standby until it has the lease. */
record Startup(Layout layout) {
    /** systemd restarts the daemon after this exit status. */
    private static final int LEASE_LOST = 75;

    private static final Logger LOG = LoggerFactory.getLogger(Startup.class);

    void serve() throws IOException, InterruptedException {
        CurrentSettings settings = readSettings();
        DatabaseMove move = new DatabaseMove(layout);
        if (move.isOrdered()) {
            tellSystemd("EXTEND_TIMEOUT_USEC=" + TimeUnit.HOURS.toMicros(1));
        }
        move.finish(settings.get());
        if (settings.get().standbyAddress().isEmpty()) {
            start(new Daemon(layout, settings, Leadership.ALONE), () -> {});
            return;
        }
        Standby.Taken taken = awaitLease(settings);
        try {
            Daemon daemon = new Daemon(layout, readAgainOr(settings), taken.leaderLease());
            if (taken.fromOther()) {
                daemon.noteTakeover();
            }
            taken.awaitAddress(layout);
            start(daemon, taken.leaderLease()::close);
        } catch (IOException | RuntimeException e) {
            // Otherwise this master would retake the lease at each restart, and the other would wait for ever.
            taken.leaderLease().abandon();
            throw e;
        }
    }

    private CurrentSettings readSettings() throws IOException {
        CurrentSettings settings = new CurrentSettings(layout.etc());
        Logging.apply(settings.get().log());
        settings.onChange(() -> {
            Logging.apply(settings.get().log());
            LOG.info("The settings have changed.");
        });
        return settings;
    }

    /** The other master may have sent new settings, also fixed ones. A faulty file must not prevent a takeover. */
    private CurrentSettings readAgainOr(CurrentSettings lastValid) throws IOException {
        try {
            return readSettings();
        } catch (Refusal reportedByTheNextScan) {
            return lastValid;
        }
    }

    private Standby.Taken awaitLease(CurrentSettings settings) throws IOException, InterruptedException {
        Standby standby = new Standby(layout, settings.get(), Startup::halt);
        Optional<Standby.Taken> atOnce = standby.round();
        if (atOnce.isPresent()) {
            return atOnce.get();
        }
        // A standby may not write events.
        try (SettingsReload reload = new SettingsReload(settings, LOG::warn);
                InvokedServer door = new InvokedServer(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), Protocol.PORT),
                        new StandbyService(reload, standby))) {
            reload.watch();
            tellSystemd("--ready");
            return standby.awaitLease();
        }
    }

    /** Exits at once, and its steps end too. Closes nothing, as that could touch what the other master now owns. */
    private static void halt(String why) {
        LOG.warn("{} This master starts again, as the standby.", why);
        ProcessHandle.current().descendants().toList().forEach(ProcessHandle::destroy);
        Runtime.getRuntime().halt(LEASE_LOST);
    }

    private static void start(Daemon daemon, Runnable lastly) throws IOException, InterruptedException {
        daemon.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            daemon.close();
            lastly.run();
        }));
        tellSystemd("--ready");
        Thread.currentThread().join();
    }

    private static void tellSystemd(String news) throws IOException, InterruptedException {
        if (System.getenv("NOTIFY_SOCKET") != null) {
            new ProcessBuilder("systemd-notify", news).inheritIO().start().waitFor();
        }
    }
}
