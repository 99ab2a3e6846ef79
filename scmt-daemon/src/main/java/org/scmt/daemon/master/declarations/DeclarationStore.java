package org.scmt.daemon.master.declarations;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.TransactionPart;
import org.scmt.daemon.base.database.Utf8;
import org.scmt.daemon.master.scopes.NodeScope;

/** The store of the declarations. */
public final class DeclarationStore {
    private final Database database;
    private final Runnable changed;
    private volatile Declarations current;

    public DeclarationStore(Database database, Runnable changed) {
        this.database = database;
        this.changed = changed;
        current = new Declarations(database.read(sql -> sql.createQuery("SELECT * FROM declarations ORDER BY variant")
                .map((row, context) -> declaration(row))
                .list()));
    }

    public Declarations current() {
        return current;
    }

    /** The changes are as for Declarations.with. */
    public synchronized void save(Map<String, List<Declaration>> changes) {
        TransactionPart.commit(database, saving(changes));
    }

    public TransactionPart saving(Map<String, List<Declaration>> changes) {
        Declarations after = current.with(changes);
        return new TransactionPart(
                        sql -> changes.forEach((label, variants) -> save(sql, label, variants)), () -> current = after)
                .then(changed);
    }

    private static void save(Handle sql, String label, List<Declaration> variants) {
        sql.execute("DELETE FROM declarations WHERE label = ?", (Object) Utf8.bytes(label));
        for (int variant = 0; variant < variants.size(); variant++) {
            Declaration declaration = variants.get(variant);
            Optional<Declaration.OfFile> file = Optional.of(declaration)
                    .filter(Declaration.OfFile.class::isInstance)
                    .map(Declaration.OfFile.class::cast);
            Optional<Declaration.Content> content = file.map(Declaration.OfFile::content);
            sql.execute(
                    "INSERT INTO declarations (label, variant, scope, running, content, is_template, content_source, source_name, file_mode, file_owner, restart_unit)"
                            + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    Utf8.bytes(label),
                    variant,
                    Utf8.bytes(declaration.scope().stored()),
                    declaration instanceof Declaration.OfService service && service.running(),
                    content.map(Declaration.Content::bytes).orElse(null),
                    content.filter(Declaration.Content::template).isPresent(),
                    content.map(known -> known.source().name()).orElse(null),
                    content.map(known -> Utf8.bytes(known.reference())).orElse(null),
                    file.map(Declaration.OfFile::mode).orElse(null),
                    file.map(Declaration.OfFile::owner).orElse(null),
                    file.map(Declaration.OfFile::restart).orElse(null));
        }
    }

    private static Declaration declaration(ResultSet row) throws SQLException {
        String[] label = Utf8.text(row, "label").split(" ", 2);
        NodeScope scope = NodeScope.ofStored(Utf8.text(row, "scope"));
        return switch (label[0]) {
            case Declaration.OfPackage.KIND -> new Declaration.OfPackage(label[1], scope);
            case Declaration.OfService.KIND -> new Declaration.OfService(label[1], scope, row.getBoolean("running"));
            default ->
                new Declaration.OfFile(
                        label[1],
                        scope,
                        Declaration.Content.of(
                                row.getBytes("content"),
                                row.getBoolean("is_template"),
                                Declaration.Source.valueOf(row.getString("content_source")),
                                Utf8.text(row, "source_name")),
                        row.getInt("file_mode"),
                        row.getString("file_owner"),
                        row.getString("restart_unit"));
        };
    }
}
