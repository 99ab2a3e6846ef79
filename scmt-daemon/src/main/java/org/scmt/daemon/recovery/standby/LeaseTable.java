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

/** The lease and the two seats in SQL, as one of the masters sees them. No clock is compared with another. */
public record LeaseTable(Database database, String machine) {
    /**
     * @param epoch grows with each taking, so that a former holder's writes can be told apart
     * @param beat grows while the holder lives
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

    /** Fails if the lease is not as it was seen. */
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

    /** Says that this master lives. Fails if it has no seat. */
    boolean report(boolean cabled, boolean behind, boolean addressable) {
        return update(
                "UPDATE masters SET beat = beat + 1, cabled = ?, behind = ?, addressable = ? WHERE machine = ?",
                cabled,
                behind,
                addressable,
                machine);
    }

    /** Nobody can take the lease from here to the end of the transaction. */
    boolean pin(Handle transaction, long epoch) {
        return transaction
                .select("SELECT id FROM lease WHERE epoch = ? AND holder = ? LOCK IN SHARE MODE", epoch, machine)
                .mapTo(int.class)
                .findOne()
                .isPresent();
    }

    /** Begins a pair of one, with this master as the holder. */
    void found(String name, Ipv4 address) {
        database.writeDurably(sql -> {
            clear(sql);
            seat(sql, name, address);
            sql.execute("INSERT INTO lease (id, epoch, holder, heir, beat) VALUES (1, 1, ?, '', 0)", machine);
        });
    }

    /** Whoever had that address is out of the pair. */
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
        Dump.OF_THE_PAIR.forEach(table -> sql.execute("DELETE FROM " + table));
    }

    /** Outside any transaction, so that a master which stops half-way holds no lock. */
    private boolean update(String statement, Object... values) {
        return database.read(sql -> sql.execute(statement, values)) == 1;
    }
}
