package org.scmt.daemon.operations.outlets;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.scmt.api.base.Mac;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Poll;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.config.PowerSettings;
import org.scmt.invoked.Refusal;

/** Reads and switches the devices in the settings, and keeps the latest answer of each. */
public final class PowerDevices {
    private static final Duration TIME_TO_SWITCH = Duration.ofSeconds(10);

    private final Driver driver;
    private final Supplier<PowerSettings> settings;
    private final Wiring wiring;
    private final Supplier<Set<Mac>> hosts;
    private final Map<String, DeviceReading> readings = new ConcurrentHashMap<>();
    private final Map<String, String> errors = new ConcurrentHashMap<>();
    private final Object switchingOn = new Object();
    private Deadline nextSwitchOn = Deadline.now();

    /** Returns what the driver printed, or refuses. */
    public interface Driver {
        String run(String name, PowerSettings.Device device, String action, String outlet);
    }

    /** The hosts are the nodes and the master. */
    public PowerDevices(Driver driver, Supplier<PowerSettings> settings, Wiring wiring, Supplier<Set<Mac>> hosts) {
        this.driver = driver;
        this.settings = settings;
        this.wiring = wiring;
        this.hosts = hosts;
    }

    public Wiring wiring() {
        return wiring;
    }

    public Map<String, PowerSettings.Device> all() {
        return settings.get().devices();
    }

    /** Asks every device, and learns the wiring from the answers. */
    public void refresh() {
        Set<String> names = all().keySet();
        readings.keySet().retainAll(names);
        errors.keySet().retainAll(names);
        Timers.inParallel(names, name -> {
            try {
                return Optional.of(read(name));
            } catch (Refusal keptInErrors) {
                return Optional.empty();
            }
        });
        // A port that stayed off after its node was removed would hide the next board.
        for (Outlet abandoned : wiring.learn(Map.copyOf(readings), names, hosts.get())) {
            if (latest(abandoned)
                    .filter(port -> port.state() == DeviceReading.State.OFF)
                    .isPresent()) {
                switchOn(abandoned);
            }
        }
    }

    public DeviceReading read(String device) {
        try {
            DeviceReading reading = DeviceReading.parse(run(device, "status", ""));
            readings.put(device, reading);
            errors.remove(device);
            return reading;
        } catch (Refusal refusal) {
            readings.remove(device);
            errors.put(device, refusal.getMessage());
            throw refusal;
        }
    }

    public Optional<DeviceReading> latest(String device) {
        return Optional.ofNullable(readings.get(device));
    }

    public Optional<DeviceReading.OutletReading> latest(Outlet outlet) {
        return latest(outlet.device()).map(reading -> reading.outlets().get(outlet.name()));
    }

    /** Why the device's latest reading failed. */
    public Optional<String> errorOf(String device) {
        return all().containsKey(device) ? Optional.ofNullable(errors.get(device)) : Optional.of(unknown(device));
    }

    /** Returns once the device reports the outlet as off. */
    public void switchOff(Outlet outlet) {
        run(outlet.device(), "off", outlet.name());
        confirm(outlet, true);
    }

    /** One outlet at a time, because boards draw the most current as they start. */
    public void switchOn(Outlet outlet) {
        synchronized (switchingOn) {
            Timers.sleep(nextSwitchOn.remaining());
            try {
                run(outlet.device(), "on", outlet.name());
            } catch (Refusal once) {
                // Or one lost packet would leave a node off in the middle of a cycle.
                run(outlet.device(), "on", outlet.name());
            }
            nextSwitchOn = Deadline.after(settings.get().stagger());
        }
        confirm(outlet, false);
    }

    private void confirm(Outlet outlet, boolean off) {
        if (!Poll.until(
                Duration.ofSeconds(1),
                Deadline.after(TIME_TO_SWITCH),
                () -> (read(outlet.device()).of(outlet).state() == DeviceReading.State.OFF) == off)) {
            throw Refusal.failed("The " + outlet + " took the command, but is still " + (off ? "on." : "off."));
        }
    }

    private String run(String name, String action, String outlet) {
        PowerSettings.Device device = all().get(name);
        if (device == null) {
            throw Refusal.badInput(unknown(name));
        }
        return driver.run(name, device, action, outlet);
    }

    private String unknown(String device) {
        return "The settings have no power device " + Text.quote(device) + ". "
                + Spelling.suggest(device, all().keySet());
    }
}
