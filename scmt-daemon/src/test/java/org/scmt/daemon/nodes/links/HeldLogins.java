package org.scmt.daemon.nodes.links;

import java.util.concurrent.Semaphore;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.nodes.devices.Devices;

/** A real connector whose logins hang until the test lets them fail. */
public final class HeldLogins implements AutoCloseable {
    private final Semaphore failures = new Semaphore(0);
    public final Connector connector;

    public HeldLogins(Devices devices, Links links, EventLog events) {
        Connector.Login held = (device, refused, repair) -> {
            failures.acquireUninterruptibly();
            throw LoginFailure.noSsh();
        };
        connector = new Connector(held, devices, links, events, Fixtures.PLAN, () -> {});
    }

    public int underWay() {
        return failures.getQueueLength();
    }

    public void failFromNowOn() {
        failures.release(1_000_000);
    }

    @Override
    public void close() {
        connector.close();
        failFromNowOn();
    }
}
