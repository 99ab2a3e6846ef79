package org.scmt.api.base;

import org.scmt.invoked.Action;

/** The action behind systemctl reload. Names here are part of the protocol. */
public final class SettingsCalls {
    /** It fails unless all that the settings files say is in use afterwards. */
    public static final Action<Arguments.Nothing, Note> RELOAD =
            new Action<>("reload", Arguments.Nothing.class, Note.class);

    private SettingsCalls() {}
}
