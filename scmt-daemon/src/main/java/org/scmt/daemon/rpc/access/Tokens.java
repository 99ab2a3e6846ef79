package org.scmt.daemon.rpc.access;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Text;
import org.scmt.api.rpc.TokenInfo;
import org.scmt.daemon.base.common.Digest;
import org.scmt.daemon.base.common.SecretFile;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.base.database.Database;
import org.scmt.invoked.Refusal;

/**
 * The store of the tokens that the daemon accepts, as hashes. The tokens of root and of the DHCP hook are also kept in
 * files, because those two have nowhere else to keep them.
 */
public final class Tokens {
    private static final int MAX_TOKENS = 2000;
    private static final String PASS = "pass-";
    private static final Caller ROOT = new Caller("root", Role.ADMIN, null);
    private static final Caller HOOK = new Caller("hook", Role.HOOK, null);

    private final Database database;
    private final Map<String, Caller> byHash = new ConcurrentHashMap<>();
    private final Map<String, Caller> byId = new ConcurrentHashMap<>();

    public Tokens(Layout layout, Database database) throws IOException {
        this.database = database;
        accept(hash(readOrMake(layout.adminToken())), ROOT);
        byHash.put(hash(readOrMake(layout.hookToken())), HOOK);
        database.read(sql -> sql.createQuery("SELECT * FROM tokens")
                        .map((row, context) -> Map.entry(
                                row.getString("hash"),
                                new Caller(
                                        row.getString("name"),
                                        Role.valueOf(row.getString("role_name")),
                                        row.getString("account"))))
                        .list())
                .forEach(token -> accept(token.getKey(), token.getValue()));
    }

    /** The derived observer token has the same name, so it is revoked together with this token. */
    private void accept(String hash, Caller caller) {
        byHash.put(hash, caller);
        byId.put(Digest.of(List.of("id", hash)), caller);
        byHash.put(hash(passOf(hash)), new Caller(caller.name(), Role.OBSERVER, null));
    }

    /** Derives a token that an observer may give to its own observer. It only observes, and hides the original. */
    public static String passFor(String token) {
        return token.startsWith(PASS) ? token : passOf(hash(token));
    }

    private static String passOf(String hash) {
        return PASS + Digest.of(List.of(PASS, hash));
    }

    public Optional<Caller> callerOf(String token) {
        return Optional.ofNullable(byHash.get(hash(token)));
    }

    /** Returns the id of the caller's token in the database. A new token with the same name has another id. */
    Optional<String> idOf(Caller caller) {
        return byId.entrySet().stream()
                .filter(token -> token.getValue().equals(caller))
                .map(Map.Entry::getKey)
                .findAny();
    }

    Optional<Caller> callerWithId(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    /** The returned token is not stored anywhere. If no name is given, one is made from the role. */
    public synchronized TokenInfo create(@Nullable String typed, Role role) {
        String name = typed != null ? typed.toLowerCase(Locale.ROOT) : freeName(Stream.empty(), role.toString());
        return store(new Caller(name, role, null), random());
    }

    /** Gives a user a token unless they have one. The file is written first, so a crash cannot lose a valid token. */
    public synchronized void ensureFor(String account, Path file) {
        if (byHash.values().stream().noneMatch(caller -> account.equals(caller.account()))) {
            String token = random();
            try {
                SecretFile.write(file, token + "\n");
            } catch (IOException e) {
                throw Refusal.failed("Cannot write " + file + ". Is the disk full?");
            }
            store(new Caller(freeName(Stream.of(account), account), Role.USER, account), token);
        }
    }

    public synchronized void revokeFor(String account) {
        byHash.values().stream()
                .filter(caller -> account.equals(caller.account()))
                .map(Caller::name)
                .toList()
                .forEach(this::revoke);
    }

    private Set<String> takenNames() {
        return byHash.values().stream().map(Caller::name).collect(Collectors.toSet());
    }

    private String freeName(Stream<String> preferred, String stem) {
        Set<String> taken = takenNames();
        return Stream.concat(
                        preferred, IntStream.rangeClosed(1, MAX_TOKENS + 1).mapToObj(number -> stem + "-" + number))
                .filter(free -> !taken.contains(free))
                .findFirst()
                .orElseThrow();
    }

    private TokenInfo store(Caller caller, String token) {
        String name = caller.name();
        Set<String> taken = takenNames();
        if (!name.matches("[a-z0-9][a-z0-9._-]{0,39}")) {
            throw Refusal.badInput(
                    Text.quote(name) + " is not a valid token name. Use up to 40 letters, digits, dots and hyphens.");
        }
        if (taken.contains(name) || taken.size() >= MAX_TOKENS) {
            throw Refusal.badInput((taken.contains(name)
                            ? "The name " + name + " is taken."
                            : "There are " + MAX_TOKENS + " tokens already.")
                    + " See: scmt token list");
        }
        Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
        database.writeDurably(sql -> sql.execute(
                "REPLACE INTO tokens (name, role_name, hash, created, account) VALUES (?, ?, ?, ?, ?)",
                name,
                caller.role().name(),
                hash(token),
                now.toEpochMilli(),
                caller.account()));
        accept(hash(token), caller);
        return new TokenInfo(name, caller.role().toString(), now.toString(), token);
    }

    public List<TokenInfo> list() {
        return database.read(sql -> sql.createQuery("SELECT * FROM tokens ORDER BY name")
                .map((row, context) -> new TokenInfo(
                        row.getString("name"),
                        Role.valueOf(row.getString("role_name")).toString(),
                        Instant.ofEpochMilli(row.getLong("created")).toString(),
                        null))
                .list());
    }

    public synchronized void revoke(String typed) {
        String name = typed.toLowerCase(Locale.ROOT);
        List<String> names = list().stream().map(TokenInfo::name).toList();
        if (!names.contains(name)) {
            throw Refusal.badInput(
                    "There is no token " + Text.quote(name) + " to revoke. " + Spelling.suggest(name, names));
        }
        database.writeDurably(sql -> sql.execute("DELETE FROM tokens WHERE name = ?", name));
        Stream.of(byHash, byId)
                .forEach(
                        known -> known.values().removeIf(caller -> caller.name().equals(name)));
    }

    /** A token is random and long, so a fast hash is enough. */
    static String hash(String token) {
        return Digest.of(List.of(token));
    }

    static String random() {
        byte[] random = new byte[32];
        new SecureRandom().nextBytes(random);
        return HexFormat.of().formatHex(random);
    }

    private static String readOrMake(Path file) throws IOException {
        if (!Files.exists(file) || Files.readString(file).isBlank()) {
            SecretFile.write(file, random() + "\n");
        }
        return Files.readString(file).strip();
    }
}
