package org.scmt.daemon.master.steps;

import java.util.Locale;
import java.util.Optional;

/** An event that has a directory of steps. */
public enum Trigger {
    MASTER_CHECK,
    DEVICE_CHECK,
    MASTER_INIT,
    MASTER_NODES,
    DEVICE_INIT,
    MASTER_USERS,
    DEVICE_USERS,
    MASTER_REMOVENODE,
    MASTER_NEWNODE,
    MASTER_MEMBERS,
    DEVICE_MEMBERS,
    DEVICE_UNINSTALL,
    MASTER_UNINSTALL,
    MASTER_BACKUP,
    MASTER_DOCTOR,
    DEVICE_DOCTOR,
    DEVICE_REPORT,
    MASTER_ADDUSER,
    DEVICE_JOBS,
    DEVICE_UPGRADE,
    DEVICE_REBOOT,
    DEVICE_POWEROFF,
    MASTER_POWER,
    MASTER_POWEROFF,
    MASTER_POWERON,
    DEVICE_BUSY,
    MASTER_IMAGE,
    DEVICE_NETBOOT,
    MASTER_BENCHMARK,
    DEVICE_BENCHMARK,
    MASTER_HPL,
    MASTER_SWITCH,
    DEVICE_INFINIBAND,
    MASTER_SOURCES,
    MASTER_METRICS,
    DEVICE_METRICS;

    private final String event = name().toLowerCase(Locale.ROOT).replace('_', '.');

    /** Returns the event's name, such as master.init. */
    public String event() {
        return event;
    }

    public String directory() {
        return event + ".d";
    }

    /** Returns the variable of the host list whose changes make this event's steps run again. */
    public Optional<String> followedList() {
        return Optional.ofNullable(
                switch (this) {
                    case MASTER_NODES -> "SCMT_NODES_FILE";
                    case MASTER_MEMBERS, DEVICE_MEMBERS -> "SCMT_MEMBERS_FILE";
                    case MASTER_USERS, DEVICE_USERS -> "SCMT_USERS_FILE";
                    default -> null;
                });
    }

    public boolean isInit() {
        return this == MASTER_INIT || this == DEVICE_INIT;
    }

    public boolean isUninstall() {
        return this == MASTER_UNINSTALL || this == DEVICE_UNINSTALL;
    }

    /** Whether its steps run when a command asks for them, and not by the plan. */
    public boolean isOfCommand() {
        return compareTo(MASTER_BACKUP) >= 0;
    }
}
