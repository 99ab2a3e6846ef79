package org.scmt.daemon.app;

import org.scmt.api.base.SettingsCalls;
import org.scmt.daemon.recovery.standby.Standby;
import org.scmt.invoked.Request;
import org.scmt.invoked.server.Replies;
import org.scmt.invoked.server.Service;

/** Lets root reload a standby's settings. The standby answers all other requests itself. */
record StandbyService(SettingsReload reload, Standby standby) implements Service {
    @Override
    public void serve(Request request, Replies<Record> replies) {
        if (request.action().equals(SettingsCalls.RELOAD.name()) && standby.isRoots(request.token())) {
            reload.now();
        } else {
            standby.serve(request, replies);
        }
    }
}
