package org.scmt.daemon.app;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import org.scmt.api.base.Layout;
import org.scmt.daemon.base.config.CurrentSettings;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.recovery.standby.Leadership;
import org.scmt.daemon.recovery.standby.Standby;
import org.scmt.invoked.Protocol;
import org.scmt.invoked.server.InvokedServer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the daemon. With two masters, it first waits as the standby until it has the lease. */
record Startup(Layout layout, Settings settings) {
    /** systemd restarts the daemon after this exit status. */
    private static final int LEASE_LOST = 75;

    private static final Logger LOG = LoggerFactory.getLogger(Startup.class);

    void serve() throws IOException, InterruptedException {
        Logging.apply(settings.log());
        if (settings.standbyAddress().isEmpty()) {
            start(new Daemon(layout, new CurrentSettings(layout.etc()), Leadership.ALONE), () -> {});
            return;
        }
        Standby.Taken taken = awaitLease();
        try {
            // The settings are read again, because the other master may have sent new ones.
            Daemon daemon = new Daemon(layout, new CurrentSettings(layout.etc()), taken.leaderLease());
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

    private Standby.Taken awaitLease() throws IOException, InterruptedException {
        Standby standby = new Standby(layout, settings, Startup::halt);
        Optional<Standby.Taken> atOnce = standby.round();
        if (atOnce.isPresent()) {
            return atOnce.get();
        }
        try (InvokedServer door =
                new InvokedServer(new InetSocketAddress(InetAddress.getLoopbackAddress(), Protocol.PORT), standby)) {
            tellSystemd();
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
        tellSystemd();
        Thread.currentThread().join();
    }

    private static void tellSystemd() throws IOException, InterruptedException {
        if (System.getenv("NOTIFY_SOCKET") != null) {
            new ProcessBuilder("systemd-notify", "--ready").inheritIO().start().waitFor();
        }
    }
}
