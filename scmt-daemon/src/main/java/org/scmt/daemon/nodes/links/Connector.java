package org.scmt.daemon.nodes.links;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.base.config.Credential;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.devices.Enrolment;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Schedules the logins to boards that have no link, with one attempt at a time for each board. */
public final class Connector implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Connector.class);
    private static final int AT_ONCE = 32;
    private static final Duration TIME_TO_LEAVE = Duration.ofSeconds(3);
    private static final Duration TIME_TO_RETURN = Duration.ofMinutes(3);

    private final Login login;
    private final Devices devices;
    private final Links links;
    private final EventLog events;
    private final AddressPlan plan;
    private final Runnable changed;
    private final Timers timers = new Timers("connector");
    // An unenrolled board can take a minute, and must not delay a returning node.
    private final ExecutorService newBoardLogins = Timers.pool("enrol", AT_ONCE);
    private final ExecutorService forNodes = Timers.pool("connect", AT_ONCE);
    private final Map<Mac, LoginAttempts> attempts = new HashMap<>();

    /** The login status of the boards that have no link. */
    public record Status(
            Set<Mac> loggingIn, Map<Mac, LoginFailure> loginFailures, Set<Mac> restarting, Predicate<Mac> linked) {
        public static final Status QUIET = new Status(Set.of(), Map.of(), Set.of(), mac -> true);

        /** Whether a step disconnected the board, or it was just up and the heartbeat has not decided yet. */
        public boolean isReturning(Device device) {
            return restarting.contains(device.mac()) || (device.health() == Health.UP && !linked.test(device.mac()));
        }
    }

    /** How far the login to a board has got. */
    public enum Stage {
        NONE,
        /** The login waits for a thread, so the board has not been contacted. */
        QUEUED,
        UNDER_WAY
    }

    /** One attempt, which may take minutes. */
    interface Login {
        Link open(Device device, Set<Credential> refused, boolean repair) throws LoginFailure;
    }

    public Connector(
            NodeLogin nodeLogin, Devices devices, Links links, EventLog events, AddressPlan plan, Runnable changed) {
        this(nodeLogin::logInAndLink, devices, links, events, plan, changed);
    }

    Connector(Login login, Devices devices, Links links, EventLog events, AddressPlan plan, Runnable changed) {
        this.login = login;
        this.devices = devices;
        this.links = links;
        this.events = events;
        this.plan = plan;
        this.changed = changed;
    }

    /** A lease is a hint. A renewal changes nothing, so it never causes the passwords to be tried again. */
    public void leaseSeen(Mac mac, Ipv4 address) {
        boolean news = devices.find(mac)
                .filter(known ->
                        address.equals(known.lease()) && !known.health().isSilent() && !known.isStatic())
                .isEmpty();
        devices.noteLease(mac, address);
        Enrolment enrolment = devices.find(mac).map(Device::enrolment).orElse(null);
        if (enrolment != null
                && plan.reserves()
                && address.equals(plan.address(enrolment.id()))
                && links.find(mac)
                        .filter(link -> !link.address().equals(address))
                        .isPresent()) {
            links.drop(mac);
        }
        // The board may have rebooted, which only a packet in its old session shows.
        links.find(mac).ifPresent(link -> link.session().ping());
        // In a flood of leases, unenrolled boards are left to the heartbeat, which finds those that answer.
        if (news && (enrolment != null || !isCrowded())) {
            tryNow(mac, false);
        }
    }

    private synchronized boolean isCrowded() {
        return attempts.values().stream().filter(LoginAttempts::isRunning).count() >= AT_ONCE;
    }

    /** Tries to log in now, ignoring any backoff. */
    public synchronized void tryNow(Mac mac, boolean repair) {
        if (links.find(mac).isEmpty()) {
            state(mac).tryNow(repair);
            offer(mac);
        }
    }

    public synchronized void retryRefusedLogins() {
        List.copyOf(attempts.keySet()).stream()
                .filter(mac -> state(mac).isRunning() || !state(mac).refused().isEmpty())
                .forEach(mac -> tryNow(mac, false));
    }

    /** Delays the next login to a node that is about to reboot or change address. Its next lease ends the delay. */
    public synchronized void reconnectLater(Mac mac, Link used) {
        if (links.find(mac).filter(used::equals).isPresent()) {
            boolean moving = devices.find(mac)
                    .flatMap(device -> device.address(plan))
                    .filter(used.address()::equals)
                    .isEmpty();
            state(mac).expectBack(TIME_TO_LEAVE, TIME_TO_RETURN, moving);
            links.drop(mac);
            timers.after(TIME_TO_LEAVE, () -> offer(mac));
            timers.after(TIME_TO_RETURN, changed);
        }
    }

    /** Whether a step has told the board to change to its reserved address. */
    public synchronized boolean isMoving(Mac mac) {
        LoginAttempts state = attempts.get(mac);
        return state != null && state.isMoving();
    }

    public synchronized Stage stageOf(Mac mac) {
        LoginAttempts state = attempts.get(mac);
        return state == null ? Stage.NONE : state.stage();
    }

    /** Tries to log in if the board has no link and its backoff has ended. */
    public synchronized void offer(Mac mac) {
        Device device = devices.find(mac).orElse(null);
        if (device == null || links.find(mac).isPresent()) {
            return;
        }
        LoginAttempts state = state(mac);
        if (state.isDue()) {
            boolean repair = state.begin();
            (device.enrolment() == null ? newBoardLogins : forNodes).execute(() -> attempt(mac, state, repair));
            changed.run();
        }
    }

    public synchronized void forget(Mac mac) {
        links.drop(mac);
        if (!state(mac).isRunning()) {
            attempts.remove(mac);
        }
    }

    public synchronized Status status() {
        attempts.entrySet()
                .removeIf(entry -> !entry.getValue().isRunning()
                        && devices.find(entry.getKey()).isEmpty());
        Status status = new Status(new HashSet<>(), new HashMap<>(), new HashSet<>(), links.macs()::contains);
        attempts.forEach((mac, state) -> {
            if (state.isExpectedBack()) {
                status.restarting().add(mac);
            }
            if (state.isAwaited()) {
                status.loggingIn().add(mac);
            }
            state.loginFailure()
                    .filter(failure -> !failure.endsWithApproval()
                            || devices.find(mac).filter(Device::isPending).isPresent())
                    .ifPresent(failure -> status.loginFailures().put(mac, failure));
        });
        return status;
    }

    private void attempt(Mac mac, LoginAttempts state, boolean repair) {
        synchronized (this) {
            state.leaveQueue();
        }
        LoginFailure failure = null;
        try {
            Device device = devices.find(mac).orElseThrow(LoginFailure::noSsh);
            links.add(mac, login.open(device, state.refused(), repair));
            devices.setHealth(mac, Health.UP);
        } catch (LoginFailure e) {
            failure = e;
        } catch (RuntimeException e) {
            LOG.error("Logging in to {} failed", mac, e);
            failure = LoginFailure.passing("The daemon hit an error while logging in", "see 'journalctl -u scmtd'.");
        }
        finish(mac, state, failure);
    }

    private synchronized void finish(Mac mac, LoginAttempts state, @Nullable LoginFailure failure) {
        Device device = devices.find(mac).orElse(null);
        if (device == null) {
            links.drop(mac);
            attempts.remove(mac);
        } else if (failure == null) {
            attempts.remove(mac);
        } else {
            if (failure.isFailure()
                    && !device.isPending()
                    && state.loginFailure().filter(LoginFailure::isFailure).isEmpty()) {
                events.add(
                        EventLog.Kind.LOGIN_FAILED,
                        device.enrolment() == null ? null : device.label(plan),
                        mac + ": " + failure.getMessage());
            }
            if (state.fail(failure)) {
                tryNow(mac, false);
            }
        }
        changed.run();
    }

    private LoginAttempts state(Mac mac) {
        return attempts.computeIfAbsent(mac, unknown -> new LoginAttempts());
    }

    @Override
    public void close() {
        timers.close();
        newBoardLogins.shutdown();
        forNodes.shutdown();
    }
}
