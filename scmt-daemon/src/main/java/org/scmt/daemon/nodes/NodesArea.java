package org.scmt.daemon.nodes;

import java.io.IOException;
import java.util.Optional;
import org.scmt.api.base.Mac;
import org.scmt.daemon.base.BaseArea;
import org.scmt.daemon.base.common.ChangeSignal;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.heartbeat.DiskHealth;
import org.scmt.daemon.nodes.heartbeat.Heartbeat;
import org.scmt.daemon.nodes.links.ArpListener;
import org.scmt.daemon.nodes.links.Connector;
import org.scmt.daemon.nodes.links.Keyring;
import org.scmt.daemon.nodes.links.Links;
import org.scmt.daemon.nodes.links.NodeLogin;
import org.scmt.daemon.remote.relay.Chains;
import org.scmt.daemon.remote.relay.FolderChains;
import org.scmt.daemon.remote.relay.PeerLogin;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.remote.ssh.Ssh;
import org.scmt.daemon.remote.tree.RelayTree;

/** Builds the parts that log in to boards and watch whether they answer. */
public record NodesArea(
        BaseArea base,
        Scripts scripts,
        Devices devices,
        Keyring keyring,
        Links links,
        Connector connector,
        DiskHealth diskHealth,
        Chains chains,
        RelayTree tree) {
    /** The guard runs before each change to a board, and throws if this master may not make the change. */
    public static NodesArea build(BaseArea base, Devices devices, Runnable guard, ChangeSignal changes)
            throws IOException {
        Scripts scripts = Scripts.load(base.layout().share().resolve("bootstrap"));
        Keyring keyring = new Keyring(base.layout(), base.events());
        Links links = new Links();
        // With two masters, the one that has lost the cluster's address can then no longer reach a node.
        Ssh ssh = base.own(new Ssh(
                Optional.of(base.plan().master()).filter(own -> base.plan().reserves())));
        Chains chains = Chains.behind(base.settings().cluster().networkInterface(), scripts);
        NodeLogin login = new NodeLogin(
                ssh,
                keyring,
                scripts,
                devices,
                links,
                base.settings().cluster(),
                new FolderChains(chains, base.layout().data()),
                guard);
        Connector connector = base.own(new Connector(login, devices, links, base.events(), base.plan(), changes));
        return new NodesArea(
                base,
                scripts,
                devices,
                keyring,
                links,
                connector,
                new DiskHealth(links, scripts, changes),
                chains,
                base.own(new RelayTree(
                        scripts, PeerLogin.ON_NODES, news -> base.events().add(EventLog.Kind.TREE, null, news))));
    }

    public void start() {
        base.own(new Heartbeat(devices, links, connector, base.plan())).start();
        base.own(new ArpListener(scripts, base.settings().cluster(), devices, connector))
                .start();
        // The admission mode may now let them in.
        base.currentSettings()
                .onChange(() -> devices.all().stream()
                        .filter(Device::isPending)
                        .forEach(device -> connector.tryNow(device.mac(), false)));
        base.own(new Timers("credentials")).every(BaseArea.RESCAN, () -> {
            if (keyring.reloadIfEdited()) {
                connector.retryRefusedLogins();
            }
        });
    }

    public void retryLogin(Mac mac) {
        keyring.reload();
        diskHealth.probe(mac);
        connector.tryNow(mac, true);
    }
}
