package org.scmt.daemon.app;

import org.scmt.daemon.base.BaseArea;
import org.scmt.daemon.rpc.router.Router;

/** Keeps the daemon's settings up to date. */
final class SettingsReload {
    private SettingsReload() {}

    static void start(BaseArea base, Router router) {}
}
