package org.scmt.daemon.recovery.standby;

import java.util.List;
import java.util.Optional;
import org.scmt.api.recovery.StandbyCalls;
import org.scmt.daemon.base.database.Database;
import org.scmt.invoked.Refusal;

/** This daemon's right to act for the cluster. A master that is alone always has it. */
public interface Leadership extends Database.Guard {
    Leadership ALONE = new Leadership() {};

    /** Does not return if the leadership has been lost. */
    default void require() {}

    /** Shares this master's current files with the other master. */
    default void shareFiles() {}

    default List<StandbyCalls.MasterInfo> masters() {
        return List.of();
    }

    /** Why the other master could not take over now. */
    default Optional<String> fault() {
        return Optional.empty();
    }

    /** Returns the name of the master that takes over in a moment. */
    default String handOver() {
        throw Refusal.badInput("This master has no standby. See: scmt standby --help");
    }
}
