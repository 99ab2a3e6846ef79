package org.scmt.daemon.operations.netboot;

import java.time.Duration;
import org.scmt.daemon.base.BaseArea;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.master.MasterArea;
import org.scmt.daemon.master.Stores;
import org.scmt.daemon.master.netboot.NetbootStore;
import org.scmt.daemon.master.reconciler.OnDemandSteps;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reconciler.SingleSteps;
import org.scmt.daemon.nodes.links.Enroller;
import org.scmt.daemon.operations.upkeep.UpkeepActions;
import org.scmt.daemon.rpc.router.Router;

/** Builds the parts of network boot, and starts them. */
public final class NetworkBoot {
    private static final Duration ROUND = Duration.ofMillis(500);

    private NetworkBoot() {}

    public static void start(MasterArea master, UpkeepActions upkeep, OnDemandSteps steps, Router router) {
        BaseArea base = master.base();
        Stores stores = master.stores();
        NetbootStore store = stores.netboot();
        Reconciler reconciler = master.reconciler();
        RootSpace space = new RootSpace(base.layout());
        ImageImports imports = new ImageImports(
                store, reconciler, new SingleSteps(master.shells(), reconciler), base.events(), base.layout());
        new ImageActions(store, imports, reconciler, stores.devices(), stores.scanner()).addTo(router);
        new RootActions(store, imports, space, upkeep, steps, reconciler).addTo(router);

        BootRequests requests = new BootRequests(
                store, stores.devices(), reconciler::state, space::require, Enroller::answers, base.events());
        BootListener listener = new BootListener(
                master.nodes().scripts(), base.settings().cluster().networkInterface(), requests::heard);
        base.own(new Timers("images")).every(ROUND, imports::round);
        base.own(new Timers("boot-requests")).every(ROUND, requests::round);
        base.own(new Timers("boot-listener")).every(ROUND, () -> {
            if (store.current().isInUse()) {
                listener.listen();
            }
        });
    }
}
