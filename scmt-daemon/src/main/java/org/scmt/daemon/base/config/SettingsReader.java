package org.scmt.daemon.base.config;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.invoked.Refusal;

/** Reads and validates the settings. Each setting's key, default and rule is defined here. */
public final class SettingsReader {
    static final Set<String> KEYS = Set.of(
            "cluster.name",
            "cluster.interface",
            "cluster.allow-default-route",
            "cluster.network",
            "cluster.base-address",
            "cluster.node-prefix",
            "master.compute",
            "admission",
            "dhcp.server",
            "database.url",
            "database.user",
            "database.password",
            "shared.mode",
            "alerts.webhook",
            AlertSettings.EMAIL,
            AlertSettings.RULES + ".*",
            "smtp.server",
            "smtp.from",
            "smtp.user",
            "smtp.password",
            "remote.address",
            "backup.folder",
            "backup.keep",
            "standby.address",
            PowerSettings.DEVICES + ".*.*",
            "power.stagger",
            "power.cycle-after",
            "power.sleep-after",
            NetworkSettings.SWITCHES + ".*.*",
            "network.infiniband",
            "relay.fan-out",
            "steps.parallel",
            "steps.time-limit",
            "log.level",
            "log.libraries");

    private final ConfigErrors errors = new ConfigErrors();
    private final Path etc;
    private final SettingsFiles files;

    private SettingsReader(Path etc) throws IOException {
        this.etc = etc;
        this.files = new SettingsFiles(etc, KEYS, errors);
    }

    /** Reports all errors in one refusal. */
    public static Settings read(Path etc) throws IOException {
        return new SettingsReader(etc).settings();
    }

    /** The files that are refused for being empty. */
    public static List<Path> emptyFilesIn(Path etc) throws IOException {
        return SettingsFiles.files(etc).stream().filter(SettingsFiles::isEmpty).toList();
    }

    /** Reads only the database settings, for a master that has no other settings yet. */
    public static Optional<Settings.DatabaseServer> databaseIn(Path etc) throws IOException {
        SettingsReader reader = new SettingsReader(etc);
        Optional<Settings.DatabaseServer> database = reader.database();
        reader.errors.refuseIfAny();
        return database;
    }

    private Settings settings() {
        PowerSettings power = PowerSettings.read(files, errors);
        Settings settings = new Settings(
                cluster(),
                files.get("master.compute", "false", SettingsReader::flag),
                files.placeOf("admission")
                        .map(set -> files.get("admission", "auto", oneOf(Settings.Admission.values()))),
                files.get("shared.mode", "nfs", oneOf(Settings.SharedMode.values())),
                database(),
                new Settings.Steps(
                        files.get("steps.parallel", "64", number(1, 1024)),
                        Duration.ofSeconds(files.get("steps.time-limit", "1800", number(1, 86_400)))),
                files.placeOf("remote.address").map(set -> files.get("remote.address", "0.0.0.0", Ipv4::parse)),
                AlertSettings.read(files),
                new Settings.Backup(
                        Path.of(files.get(
                                "backup.folder", "/var/lib/scmt/backups", matching("/\\P{Cc}*", "is not absolute."))),
                        files.get("backup.keep", "7", number(0, 1000))),
                files.placeOf("standby.address").map(set -> files.get("standby.address", "0.0.0.0", Ipv4::parse)),
                new Settings.Log(
                        files.get(
                                "log.level",
                                "info",
                                matching("(?i)error|warn|info|debug", "must be error, warn, info or debug.")),
                        // A library's debug output may hold secrets.
                        files.get(
                                "log.libraries",
                                "error",
                                matching("(?i)error|warn|info", "must be error, warn or info for libraries."))),
                power,
                NetworkSettings.read(files, power, errors),
                files.get("relay.fan-out", "off", SettingsReader::fanOut));
        settings.standbyAddress()
                .filter(own -> settings.database().isEmpty()
                        || !settings.cluster().addresses().ownAddresses().contains(own))
                .ifPresent(
                        own -> errors.add(
                                files.placeOf("standby.address").orElse("standby"),
                                "standby.address " + own
                                        + " needs the database and the network that the pair began with. Put them back, or remove this line."));
        if (errors.isEmpty() && files.placeOf("cluster.interface").isEmpty()) {
            errors.add(etc.resolve("scmt.yaml").toString(), "cluster.interface is not set. Run: sudo scmt init");
        }
        errors.refuseIfAny();
        return settings;
    }

    private Settings.Cluster cluster() {
        String port = files.get(
                "cluster.interface",
                "unset",
                matching("(?!lo$)\\w[\\w.-]{0,14}", "is not an interface. Run 'scmt init' to list them."));
        return new Settings.Cluster(
                files.get(
                        "cluster.name",
                        "scmt",
                        matching("[A-Za-z0-9][\\w.-]{0,62}", "is not a name. Use letters, digits, dots and hyphens.")),
                port,
                files.get("cluster.allow-default-route", "false", SettingsReader::flag),
                addresses(port));
    }

    private AddressPlan addresses(String port) {
        Settings.DhcpServer server = files.get("dhcp.server", "isc", oneOf(Settings.DhcpServer.values()));
        boolean adopts = server == Settings.DhcpServer.EXTERNAL
                && files.placeOf("cluster.base-address").isEmpty()
                && errors.isEmpty();
        // On an existing network, the master already has an address.
        Optional<Subnet.HostInSubnet> seat = adopts ? Optional.of(Subnet.memberOf(port)) : Optional.empty();
        Subnet network = files.get(
                "cluster.network", seat.map(own -> own.network().toString()).orElse("10.46.0.0/16"), Subnet::parse);
        Ipv4 usualBase =
                seat.map(Subnet.HostInSubnet::address).orElse(network.address().plus(network.prefix() <= 22 ? 257 : 1));
        AddressPlan plan = new AddressPlan(
                network,
                files.get("cluster.base-address", usualBase.toString(), Ipv4::parse),
                files.get(
                                "cluster.node-prefix",
                                "node-",
                                matching(
                                        "[A-Za-z][A-Za-z0-9-]{0,39}",
                                        "cannot start a host name. Use a letter, then letters, digits and hyphens."))
                        .toLowerCase(Locale.ROOT),
                server);
        if (!network.hasHost(plan.master()) || plan.highestId() < 1) {
            errors.add(
                    files.placeOf("cluster.base-address").orElse("cluster"),
                    "cluster.base-address " + plan.master() + " must be in " + network
                            + ", with room for nodes above it. Try " + usualBase + ".");
        }
        return plan;
    }

    private Optional<Settings.DatabaseServer> database() {
        String url = files.get("database.url", "", text -> {
            if (!text.isEmpty() && !text.matches("jdbc:(mysql|mariadb)://.+")) {
                throw Refusal.badInput("write it as jdbc:mysql://HOST/DATABASE, for MariaDB too.");
            }
            return text.replaceFirst("^jdbc:mariadb:", "jdbc:mysql:");
        });
        if (files.placeOf("database.url").isEmpty()) {
            files.placeOf("database.user").ifPresent(place -> errors.add(place, "database.user needs a database.url."));
        }
        return Optional.of(new Settings.DatabaseServer(
                        url,
                        files.get("database.user", "", text -> text),
                        files.get("database.password", "", text -> text)))
                .filter(server -> !url.isEmpty());
    }

    private static Function<String, String> matching(String pattern, String complaint) {
        return text -> {
            if (!text.strip().matches(pattern)) {
                throw Refusal.badInput(Text.quote(text) + " " + complaint);
            }
            return text.strip();
        };
    }

    private static boolean flag(String text) {
        return matching("(?i)true|yes|on|false|no|off", "is neither true nor false.")
                .apply(text)
                .matches("(?i)true|yes|on");
    }

    private static int fanOut(String text) {
        return text.strip().matches("(?i)off|no|false|0") ? 0 : number(2, 64).apply(text);
    }

    private static Function<String, Integer> number(int lowest, int highest) {
        return text -> {
            int number = text.strip().matches("[0-9]{1,9}") ? Integer.parseInt(text.strip()) : -1;
            if (number < lowest || number > highest) {
                throw Refusal.badInput(
                        Text.quote(text) + " is not a whole number from " + lowest + " to " + highest + ".");
            }
            return number;
        };
    }

    private static <E extends Enum<E>> Function<String, E> oneOf(E[] choices) {
        List<String> words = Arrays.stream(choices)
                .map(choice -> Spelling.key(choice.name()))
                .toList();
        return text -> {
            int index = words.indexOf(Spelling.key(text));
            if (index < 0) {
                throw Refusal.badInput(Text.quote(text) + " is not one of " + String.join(", ", words) + ".");
            }
            return choices[index];
        };
    }
}
