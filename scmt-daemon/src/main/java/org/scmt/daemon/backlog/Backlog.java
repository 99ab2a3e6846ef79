package org.scmt.daemon.backlog;

import static java.util.stream.Collectors.joining;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.Handle;
import org.scmt.api.Mac;
import org.scmt.daemon.database.Database;
import org.scmt.invoked.Refusal;

/** The one owner of the chores. A node has at most one. */
public final class Backlog {
    private final Database database;
    private final Runnable changed;
    private final Map<Mac, Chore> chores = new ConcurrentHashMap<>();

    public Backlog(Database database, Runnable changed) {
        this.database = database;
        this.changed = changed;
        database.read(sql -> sql.createQuery("SELECT * FROM upkeep")
                        .map((row, context) -> chore(row))
                        .list())
                .forEach(chore -> chores.put(chore.mac(), chore));
    }

    public List<Chore> all() {
        return List.copyOf(chores.values());
    }

    public Optional<Chore> find(Mac mac) {
        return Optional.ofNullable(chores.get(mac));
    }

    public void add(Command command, List<Mac> macs) {
        save(macs.stream()
                .map(mac -> new Chore(mac, command, Chore.Stage.QUEUED, ""))
                .toList());
    }

    /** Refuses if the command has been called off for one of them. */
    public synchronized void change(Command command, List<Mac> macs, UnaryOperator<Chore> change) {
        List<Chore> before = macs.stream().map(mac -> get(command, mac)).toList();
        List<Chore> after = before.stream().map(change).toList();
        if (!after.equals(before)) {
            save(after);
        }
    }

    /** Refuses if the command has been called off for that node. */
    public Chore get(Command command, Mac mac) {
        return find(mac)
                .filter(chore -> chore.command().equals(command))
                .orElseThrow(() -> Refusal.failed("It was called off."));
    }

    /** Returns those that it removed. */
    public synchronized List<Chore> removeIf(Predicate<Chore> over) {
        List<Chore> gone = all().stream().filter(over).toList();
        if (!gone.isEmpty()) {
            database.writeDurably(sql -> gone.forEach(chore ->
                    sql.execute("DELETE FROM upkeep WHERE mac = ?", chore.mac().toString())));
            gone.forEach(chore -> chores.remove(chore.mac()));
            changed.run();
        }
        return gone;
    }

    private synchronized void save(List<Chore> changes) {
        database.writeDurably(sql -> changes.forEach(chore -> save(sql, chore)));
        changes.forEach(chore -> chores.put(chore.mac(), chore));
        changed.run();
    }

    private static void save(Handle sql, Chore chore) {
        Command command = chore.command();
        sql.execute(
                "REPLACE INTO upkeep VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                chore.mac().toString(),
                command.id(),
                command.kind().name(),
                command.atOnce(),
                command.patience().toMillis(),
                command.now(),
                command.moves().stream()
                        .map(move -> move.mac() + " " + move.from() + " " + move.to())
                        .collect(joining("\n")),
                chore.stage().name(),
                chore.boot());
    }

    private static Chore chore(ResultSet row) throws SQLException {
        Command command = new Command(
                row.getString("command"),
                Command.Kind.valueOf(row.getString("kind")),
                row.getInt("at_once"),
                Duration.ofMillis(row.getLong("patience")),
                row.getBoolean("hurried"),
                row.getString("moves")
                        .lines()
                        .map(line -> line.split(" ", -1))
                        .map(move -> new Command.Move(
                                Mac.parse(move[0]), Integer.parseInt(move[1]), Integer.parseInt(move[2])))
                        .toList());
        return new Chore(
                Mac.parse(row.getString("mac")),
                command,
                Chore.Stage.valueOf(row.getString("stage")),
                row.getString("boot"));
    }
}
