package org.scmt.daemon.recovery.standby;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.Dump;
import org.scmt.invoked.Refusal;

/** The SQL for the lease and the two masters' rows, as one master uses it. It never compares two clocks. */
public record LeaseTable(Database database, String machine) {
    /**
     * @param epoch grows each time the lease is taken, so that a former holder's writes can be recognized
     * @param beat a heartbeat counter, which grows while the holder is alive
     */
    record Lease(long epoch, String holder, String heir, long beat) {}

    record Member(
            String machine,
            String name,
            Ipv4 address,
            long beat,
            boolean cabled,
            boolean behind,
            boolean addressable) {}

    public static LeaseTable of(Database database, Layout layout) throws IOException {
        String machine = Files.readString(layout.root().resolve("etc/machine-id"));
        return new LeaseTable(database, machine.strip());
    }

    Optional<Lease> lease() {
        Database.RowReader<Lease> lease = row ->
                new Lease(row.getLong("epoch"), row.getString("holder"), row.getString("heir"), row.getLong("beat"));
        return database.list(lease, "SELECT * FROM lease").stream().findAny();
    }

    List<Member> members() {
        Database.RowReader<Member> member = row -> new Member(
                row.getString("machine"),
                row.getString("name"),
                Ipv4.parse(row.getString("address")),
                row.getLong("beat"),
                row.getBoolean("cabled"),
                row.getBoolean("behind"),
                row.getBoolean("addressable"));
        return database.list(member, "SELECT * FROM masters ORDER BY address");
    }

    /** The names of the boards that vote on a replicated database. The masters' names there are their addresses. */
    List<String> tieBreakers() {
        return database.list(
                row -> Text.line(row.getString("node_name"), 64),
                "SELECT node_name FROM mysql.wsrep_cluster_members WHERE node_name NOT LIKE '%.%' ORDER BY node_name");
    }

    /** Compare-and-set: fails if the lease has changed since it was read. */
    boolean take(Lease seen) {
        String statement = "UPDATE lease SET epoch = epoch + 1, holder = ?, heir = '' WHERE epoch = ? AND beat = ?";
        return update(statement, machine, seen.epoch(), seen.beat());
    }

    boolean renew(long epoch) {
        return database.read(sql -> renew(sql, epoch));
    }

    /** In a transaction, nobody can take the lease until it ends. A lock would not reach the other master's copy. */
    boolean renew(Handle sql, long epoch) {
        return sql.execute("UPDATE lease SET beat = beat + 1 WHERE epoch = ? AND holder = ?", epoch, machine) == 1;
    }

    void handOverTo(long epoch, Member heir) {
        update("UPDATE lease SET heir = ? WHERE epoch = ?", heir.machine(), epoch);
    }

    /** Writes this master's heartbeat. Fails if this master is not registered. */
    boolean report(boolean cabled, boolean behind, boolean addressable) {
        String statement =
                "UPDATE masters SET beat = beat + 1, cabled = ?, behind = ?, addressable = ? WHERE machine = ?";
        return update(statement, cabled, behind, addressable, machine);
    }

    /** Creates a pair with this master as its only member, and as the lease holder. */
    void found(String name, Ipv4 address) {
        database.writeDurably(sql -> {
            clear(sql);
            seat(sql, name, address);
            sql.execute("INSERT INTO lease (id, epoch, holder, heir, beat) VALUES (1, 1, ?, '', 0)", machine);
        });
    }

    /** Replaces any master that had that address. */
    void registerMaster(String name, Ipv4 address) {
        database.writeDurably(sql -> seat(sql, name, address));
    }

    private void seat(Handle sql, String name, Ipv4 address) {
        sql.execute(
                "REPLACE INTO masters (machine, name, address, beat, cabled, behind, addressable)"
                        + " VALUES (?, ?, ?, 0, TRUE, FALSE, TRUE)",
                machine,
                name,
                address.toString());
    }

    void removeOther() {
        database.writeDurably(sql -> sql.execute("DELETE FROM masters WHERE machine <> ?", machine));
    }

    /** For a master that starts alone, which only the lease's holder may do. */
    public static void dissolve(Database database, Layout layout) throws IOException {
        Optional<Lease> lease = new LeaseTable(database, "").lease();
        if (lease.isPresent()
                && !lease.get().holder().equals(of(database, layout).machine())) {
            throw Refusal.badInput(
                    "This database belongs to a pair of masters. Join them with 'scmt standby join', or take their place with 'scmt restore --force'.");
        }
        database.write(LeaseTable::clear);
    }

    private static void clear(Handle sql) {
        Dump.STANDBY_TABLES.forEach(table -> sql.execute("DELETE FROM " + table));
    }

    /** Runs outside any transaction, so that a master that stops half-way holds no lock. */
    private boolean update(String statement, Object... values) {
        return database.read(sql -> sql.execute(statement, values)) == 1;
    }
}
