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

/** How the database server's identity is verified. A fake server could create an admin token. */
public enum ServerTrust {
    /** By the fingerprint in the URL, over TLS. */
    PINNED,
    /** By the owner of the server's local port. */
    LOCAL,
    /** As the driver's own sslMode in the URL says. */
    CHOSEN,
    /** The server is not verified. */
    NONE;

    public static final String FIX =
            "Give the server a certificate, and add ?certificate=FINGERPRINT to database.url. See 'Database' in /usr/share/doc/scmt/docs/reference/configuration.md.";

    static final String CERTIFICATE = "certificate";

    /** The property that tells ServerSockets that TLS does not verify the server. */
    static final String UNCHECKED = "scmtUnchecked";

    public static ServerTrust of(Settings.DatabaseServer server) {
        List<HostInfo> hosts;
        try {
            hosts = ConnectionUrl.getConnectionUrlInstance(server.url(), new Properties())
                    .getHostsList();
        } catch (CJException e) {
            // The exception's message may quote a password.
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

    /** Sets the driver's options, which override those in the URL. */
    void applyTo(HikariConfig config) {
        config.addDataSourceProperty("socketFactory", ServerSockets.class.getName());
        if (this == PINNED) {
            config.addDataSourceProperty("sslMode", "REQUIRED");
        } else if (this != CHOSEN) {
            config.addDataSourceProperty(UNCHECKED, "true");
        }
    }
}
