package org.scmt.daemon.batch.policies;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.TransactionPart;
import org.scmt.daemon.base.database.Utf8;
import org.scmt.daemon.master.planner.Host;

/** Stores the node policies. They are stored by node key, so they survive a new name or MAC. */
public final class Policies {
    private final Database database;
    private final Map<String, Filed> byKey = new ConcurrentHashMap<>();

    public record Filed(String text, Policy policy) {
        static Filed of(String text) {
            return new Filed(text, PolicyReader.read("the policy", text, remark -> {}));
        }
    }

    public Policies(Database database) {
        this.database = database;
        database.read(sql -> sql.createQuery("SELECT * FROM policies")
                        .map((row, context) -> Map.entry(row.getString("node_key"), Filed.of(Utf8.text(row, "policy"))))
                        .list())
                .forEach(entry -> byKey.put(entry.getKey(), entry.getValue()));
    }

    public Optional<Filed> of(Host host) {
        return Optional.ofNullable(byKey.get(host.key()));
    }

    /** A null text clears the policy. */
    public synchronized void set(List<Host> hosts, @Nullable String text) {
        TransactionPart.commit(database, setting(hosts, text));
    }

    public TransactionPart setting(List<Host> hosts, @Nullable String text) {
        if (text == null) {
            return new TransactionPart(
                    sql -> hosts.forEach(host -> sql.execute("DELETE FROM policies WHERE node_key = ?", host.key())),
                    () -> hosts.forEach(host -> byKey.remove(host.key())));
        }
        Filed filed = Filed.of(text);
        return new TransactionPart(
                sql -> hosts.forEach(host -> sql.execute(
                        "REPLACE INTO policies (node_key, policy) VALUES (?, ?)", host.key(), Utf8.bytes(text))),
                () -> hosts.forEach(host -> byKey.put(host.key(), filed)));
    }
}
