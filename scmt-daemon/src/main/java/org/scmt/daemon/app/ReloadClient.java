package org.scmt.daemon.app;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Layout;
import org.scmt.api.base.SettingsCalls;
import org.scmt.invoked.InvokedClient;
import org.scmt.invoked.Protocol;
import org.scmt.invoked.Refusal;

/** What systemctl reload runs. A signal would not do, because it gets no answer. */
final class ReloadClient {
    private ReloadClient() {}

    static void reload(Layout layout) throws IOException {
        String token = Files.readString(layout.adminToken()).strip();
        try (InvokedClient daemon =
                new InvokedClient(new InetSocketAddress(InetAddress.getLoopbackAddress(), Protocol.PORT), null)) {
            daemon.call(token, SettingsCalls.RELOAD, new Arguments.Nothing(), note -> {});
        } catch (IOException e) {
            throw Refusal.failed("scmtd does not answer (" + e.getMessage()
                    + "). It reads the settings when it starts. See: systemctl status scmtd");
        }
    }
}
