package org.scmt.daemon.base.database;

import com.mysql.cj.conf.ConnectionUrl;
import com.mysql.cj.conf.HostInfo;
import com.mysql.cj.exceptions.CJException;
import com.zaxxer.hikari.HikariConfig;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.scmt.daemon.base.config.Settings;
import org.scmt.invoked.Refusal;

/** How a database server is told from someone who poses as it. Whoever can do that can make an admin's token. */
public enum ServerTrust {
    /** By the fingerprint in the URL, over TLS. */
    PINNED,
    /** By the owner of its port. */
    LOCAL,
    /** As the driver's own sslMode in the URL says. */
    CHOSEN,
    /** In no way. */
    NONE;

    public static final String FIX =
            "Give the server a certificate, and add ?certificate=FINGERPRINT to database.url. See 'Database' in /usr/share/doc/scmt/docs/reference/configuration.md.";

    static final String CERTIFICATE = "certificate";

    /** Tells the sockets that no TLS vouches for the server. */
    static final String UNCHECKED = "scmtUnchecked";

    public static ServerTrust of(Settings.DatabaseServer server) {
        List<HostInfo> hosts;
        try {
            hosts = ConnectionUrl.getConnectionUrlInstance(server.url(), new Properties())
                    .getHostsList();
        } catch (CJException e) {
            // Its message may quote a password.
            throw Refusal.badInput("Write database.url as jdbc:mysql://HOST/DATABASE, for MariaDB too.");
        }
        Map<String, String> options = hosts.get(0).getHostProperties();
        if (options.containsKey(CERTIFICATE)) {
            return PINNED;
        }
        if (options.containsKey("sslMode")) {
            return CHOSEN;
        }
        return hosts.stream().allMatch(host -> host.getHost().matches("(?i)localhost|127(\\.[0-9]+){3}|\\[::1]"))
                ? LOCAL
                : NONE;
    }

    /** These win over the URL's own options. */
    void applyTo(HikariConfig config) {
        config.addDataSourceProperty("socketFactory", ServerSockets.class.getName());
        if (this == PINNED) {
            config.addDataSourceProperty("sslMode", "REQUIRED");
        } else if (this != CHOSEN) {
            config.addDataSourceProperty(UNCHECKED, "true");
        }
    }
}
