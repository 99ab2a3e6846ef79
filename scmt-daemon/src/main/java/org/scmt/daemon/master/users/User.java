package org.scmt.daemon.master.users;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.scmt.daemon.base.common.Spelling;

/**
 * A user who has an account on every host, or had one.
 *
 * @param revision increases whenever the admin adds the user again, which renews the home folder
 * @param keys the public keys that can log in to the account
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

    /** Returns the user's line in the list that steps get. */
    public String line() {
        return Stream.concat(Stream.of(name, uid, Spelling.key(desiredState.name()), revision), keys.stream())
                .map(String::valueOf)
                .collect(joining("\t"));
    }
}
