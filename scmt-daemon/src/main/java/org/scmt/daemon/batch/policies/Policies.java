package org.scmt.daemon.batch.policies;

import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.Utf8;
import org.scmt.daemon.master.planner.Host;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The one owner of the policies. Each belongs to a board by its MAC, and so follows it to a new name. */
public final class Policies {
    private final Database database;
    private final Map<String, Filed> byMac = new ConcurrentHashMap<>();

    public record Filed(String text, Policy policy) {
        static Filed of(String text) {
            return new Filed(text, PolicyReader.read("the policy", text, remark -> {}));
        }
    }

    public Policies(Database database) {
        this.database = database;
        database.read(sql -> sql.createQuery("SELECT * FROM node_policies")
                        .map((row, context) -> Map.entry(row.getString("mac"), Filed.of(Utf8.text(row, "policy"))))
                        .list())
                .forEach(entry -> byMac.put(entry.getKey(), entry.getValue()));
    }

    public Optional<Filed> of(Host host) {
        return Optional.ofNullable(byMac.get(host.mac()));
    }

    public synchronized void set(List<Host> hosts, String text) {
        Filed filed = Filed.of(text);
        database.writeDurably(sql -> hosts.forEach(
                host -> sql.execute("REPLACE INTO node_policies VALUES (?, ?)", host.mac(), Utf8.bytes(text))));
        hosts.forEach(host -> byMac.put(host.mac(), filed));
    }

    public synchronized void clear(List<Host> hosts) {
        database.writeDurably(
                sql -> hosts.forEach(host -> sql.execute("DELETE FROM node_policies WHERE mac = ?", host.mac())));
        hosts.forEach(host -> byMac.remove(host.mac()));
    }
}
