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
record StandbyService(Layout layout, SettingsReload reload, Standby standby) implements Service {
    @Override
    public void serve(Request request, Replies<Record> replies) {
        if (request.action().equals(SettingsCalls.RELOAD.name()) && isRoots(request.token())) {
            reload.now();
        } else {
            standby.serve(request, replies);
        }
    }

    private boolean isRoots(String token) {
        try {
            return MessageDigest.isEqual(
                    token.getBytes(UTF_8),
                    Files.readString(layout.adminToken()).strip().getBytes(UTF_8));
        } catch (IOException e) {
            return false;
        }
    }
}
