package org.scmt.daemon.master.users;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.scmt.daemon.base.common.Spelling;

/**
 * Someone who has an account on every host, or had one.
 *
 * @param revision grows whenever the admin adds them again, which renews their home
 * @param keys the public keys that open the account
 */
public record User(String name, int uid, DesiredState desiredState, int revision, List<String> keys) {
    public enum DesiredState {
        PRESENT,
        REMOVED,
        /** Removed with their files. */
        PURGED
    }

    public boolean isPresent() {
        return desiredState == DesiredState.PRESENT;
    }

    /** As steps get it. */
    public String line() {
        return Stream.concat(Stream.of(name, uid, Spelling.key(desiredState.name()), revision), keys.stream())
                .map(String::valueOf)
                .collect(joining("\t"));
    }
}
