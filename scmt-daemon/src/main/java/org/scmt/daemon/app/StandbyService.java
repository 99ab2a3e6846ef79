package org.scmt.daemon.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.security.MessageDigest;
import org.scmt.api.base.Layout;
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
