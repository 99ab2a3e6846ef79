package org.scmt.daemon.nodes.backlog;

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
import org.scmt.api.base.Mac;
import org.scmt.daemon.base.database.Database;
import org.scmt.invoked.Refusal;

/** The store of unfinished node operations. A node has at most one. */
public final class UpkeepQueue {
    private final Database database;
    private final Runnable changed;
    private final Map<Mac, NodeOperation> operations = new ConcurrentHashMap<>();

    public UpkeepQueue(Database database, Runnable changed) {
        this.database = database;
        this.changed = changed;
        database.list(UpkeepQueue::operationOf, "SELECT * FROM upkeep")
                .forEach(operation -> operations.put(operation.mac(), operation));
    }

    public List<NodeOperation> all() {
        return List.copyOf(operations.values());
    }

    public Optional<NodeOperation> find(Mac mac) {
        return Optional.ofNullable(operations.get(mac));
    }

    public void add(UpkeepRequest command, List<Mac> macs) {
        save(macs.stream()
                .map(mac -> new NodeOperation(mac, command, NodeOperation.Stage.QUEUED, ""))
                .toList());
    }

    /** Refuses if the request has been cancelled for one of the nodes. */
    public synchronized void change(UpkeepRequest command, List<Mac> macs, UnaryOperator<NodeOperation> change) {
        List<NodeOperation> before = macs.stream().map(mac -> get(command, mac)).toList();
        List<NodeOperation> after = before.stream().map(change).toList();
        if (!after.equals(before)) {
            save(after);
        }
    }

    /** Refuses if the request has been cancelled for that node. */
    public NodeOperation get(UpkeepRequest command, Mac mac) {
        return find(mac)
                .filter(operation -> operation.command().equals(command))
                .orElseThrow(() -> Refusal.failed("It was cancelled."));
    }

    /** Returns the removed operations. */
    public synchronized List<NodeOperation> removeIf(Predicate<NodeOperation> over) {
        List<NodeOperation> gone = all().stream().filter(over).toList();
        if (!gone.isEmpty()) {
            database.writeDurably(sql -> gone.forEach(operation -> sql.execute(
                    "DELETE FROM upkeep WHERE mac = ?", operation.mac().toString())));
            gone.forEach(operation -> operations.remove(operation.mac()));
            changed.run();
        }
        return gone;
    }

    private synchronized void save(List<NodeOperation> changes) {
        database.writeDurably(sql -> changes.forEach(operation -> save(sql, operation)));
        changes.forEach(operation -> operations.put(operation.mac(), operation));
        changed.run();
    }

    private static void save(Handle sql, NodeOperation operation) {
        UpkeepRequest command = operation.command();
        sql.execute(
                "REPLACE INTO upkeep (mac, command, kind, at_once, patience, hurried, moves, stage, boot)"
                        + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                operation.mac().toString(),
                command.id(),
                command.kind().name(),
                command.atOnce(),
                command.waitLimit().toMillis(),
                command.now(),
                command.moves().stream()
                        .map(move -> move.mac() + " " + move.from() + " " + move.to())
                        .collect(joining("\n")),
                operation.stage().name(),
                operation.boot());
    }

    private static NodeOperation operationOf(ResultSet row) throws SQLException {
        UpkeepRequest command = new UpkeepRequest(
                row.getString("command"),
                UpkeepRequest.Kind.valueOf(row.getString("kind")),
                row.getInt("at_once"),
                Duration.ofMillis(row.getLong("patience")),
                row.getBoolean("hurried"),
                row.getString("moves")
                        .lines()
                        .map(line -> line.split(" ", -1))
                        .map(move -> new UpkeepRequest.Move(
                                Mac.parse(move[0]), Integer.parseInt(move[1]), Integer.parseInt(move[2])))
                        .toList());
        NodeOperation.Stage stage = NodeOperation.Stage.valueOf(row.getString("stage"));
        return new NodeOperation(Mac.parse(row.getString("mac")), command, stage, row.getString("boot"));
    }
}
