package org.scmt.daemon.rpc.access;

import java.util.stream.Stream;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.invoked.Refusal;

/** What a token allows. */
public enum Role {
    /** The DHCP hook, which may only report leases. */
    HOOK,
    /** Another cluster's daemon, which may only ask for this one's state. */
    OBSERVER,
    VIEWER,
    USER,
    ADMIN;

    public static Role parse(String text) {
        return Stream.of(VIEWER, USER, ADMIN)
                .filter(role -> role.toString().equals(Spelling.key(text)))
                .findAny()
                .orElseThrow(() -> Refusal.badInput(Text.quote(text) + " is not a role. Use viewer, user or admin."));
    }

    public boolean covers(Role needed) {
        return needed == HOOK ? this == HOOK || this == ADMIN : compareTo(needed) >= 0;
    }

    @Override
    public String toString() {
        return Spelling.key(name());
    }
}
