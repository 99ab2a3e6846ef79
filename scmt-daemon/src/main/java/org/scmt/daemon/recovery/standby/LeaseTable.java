package org.scmt.daemon.recovery.standby;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Layout;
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
        return new LeaseTable(
                database,
                Files.readString(layout.root().resolve("etc/machine-id")).strip());
    }

    Optional<Lease> lease() {
        return database.read(sql -> sql.select("SELECT * FROM lease")
                .map((row, context) -> new Lease(
                        row.getLong("epoch"), row.getString("holder"), row.getString("heir"), row.getLong("beat")))
                .findOne());
    }

    List<Member> members() {
        return database.read(sql -> sql.select("SELECT * FROM masters ORDER BY address")
                .map((row, context) -> new Member(
                        row.getString("machine"),
                        row.getString("name"),
                        Ipv4.parse(row.getString("address")),
                        row.getLong("beat"),
                        row.getBoolean("cabled"),
                        row.getBoolean("behind"),
                        row.getBoolean("addressable")))
                .list());
    }

    /** Compare-and-set: fails if the lease has changed since it was read. */
    boolean take(Lease seen) {
        return update(
                "UPDATE lease SET epoch = epoch + 1, holder = ?, heir = '' WHERE epoch = ? AND beat = ?",
                machine,
                seen.epoch(),
                seen.beat());
    }

    boolean renew(long epoch) {
        return update("UPDATE lease SET beat = beat + 1 WHERE epoch = ? AND holder = ?", epoch, machine);
    }

    void handOverTo(long epoch, Member heir) {
        update("UPDATE lease SET heir = ? WHERE epoch = ?", heir.machine(), epoch);
    }

    /** Writes this master's heartbeat. Fails if this master is not registered. */
    boolean report(boolean cabled, boolean behind, boolean addressable) {
        return update(
                "UPDATE masters SET beat = beat + 1, cabled = ?, behind = ?, addressable = ? WHERE machine = ?",
                cabled,
                behind,
                addressable,
                machine);
    }

    /** Locks the lease row, so that nobody can take the lease until the transaction ends. */
    boolean pin(Handle transaction, long epoch) {
        return transaction
                .select("SELECT id FROM lease WHERE epoch = ? AND holder = ? LOCK IN SHARE MODE", epoch, machine)
                .mapTo(int.class)
                .findOne()
                .isPresent();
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
