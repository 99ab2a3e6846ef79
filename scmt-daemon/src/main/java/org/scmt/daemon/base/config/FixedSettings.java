package org.scmt.daemon.base.config;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The settings that cannot change while the daemon runs, because its stores and connections are built on them. */
final class FixedSettings {
    private static final Map<String, Function<Settings, Object>> VALUES = Map.of(
            "cluster.name", settings -> settings.cluster().name(),
            "cluster.interface", settings -> settings.cluster().networkInterface(),
            "cluster.allow-default-route", settings -> settings.cluster().allowDefaultRoute(),
            "cluster.network", settings -> plan(settings).network(),
            "cluster.base-address", settings -> plan(settings).master(),
            "cluster.node-prefix", settings -> plan(settings).nodePrefix(),
            "Whether dhcp.server is external", settings -> plan(settings).reserves(),
            "The database", Settings::database,
            "standby.address", Settings::standbyAddress);

    private FixedSettings() {}

    /** Returns their names, and never a value. */
    static List<String> changed(Settings old, Settings edited) {
        return VALUES.entrySet().stream()
                .filter(fixed ->
                        !fixed.getValue().apply(old).equals(fixed.getValue().apply(edited)))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    /** Returns the edited settings, with the old values of the fixed ones. */
    static Settings keep(Settings old, Settings edited) {
        Settings.Cluster cluster = old.cluster();
        AddressPlan plan = plan(old);
        Settings.DhcpServer server =
                plan.reserves() == plan(edited).reserves() ? plan(edited).server() : plan.server();
        return new Settings(
                new Settings.Cluster(
                        cluster.name(),
                        cluster.networkInterface(),
                        cluster.allowDefaultRoute(),
                        new AddressPlan(plan.network(), plan.master(), plan.nodePrefix(), server)),
                edited.masterComputes(),
                edited.admission(),
                edited.sharedMode(),
                old.database(),
                edited.steps(),
                edited.remoteAddress(),
                edited.alerts(),
                edited.backup(),
                old.standbyAddress(),
                edited.log(),
                edited.power(),
                edited.network(),
                edited.relayFanOut());
    }

    private static AddressPlan plan(Settings settings) {
        return settings.cluster().addresses();
    }
}
