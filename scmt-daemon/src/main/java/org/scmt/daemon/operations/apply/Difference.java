package org.scmt.daemon.operations.apply;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.api.operations.ApplyCalls.Kind;
import org.scmt.api.operations.ApplyCalls.Line;
import org.scmt.daemon.base.common.Bounds;
import org.scmt.daemon.base.config.ConfigErrors;
import org.scmt.daemon.base.config.Yaml.Scalar;
import org.scmt.daemon.base.database.TransactionPart;
import org.scmt.invoked.Refusal;

/** What the sections find while they compare a file with the cluster: faults, lines to show, and changes to store. */
final class Difference {
    private static final int MAX_KEPT_NAMED = 10;

    private final ConfigErrors errors;
    private final boolean prune;
    private final List<Line> lines = new ArrayList<>();
    private final List<Line> moves = new ArrayList<>();
    private final List<String> kept = new ArrayList<>();
    private final List<Supplier<TransactionPart>> changes = new ArrayList<>();

    Difference(ConfigErrors errors, boolean prune) {
        this.errors = errors;
        this.prune = prune;
    }

    /** Records the reader's refusal as a fault at that place. */
    <T> Optional<T> read(String place, Supplier<T> reader) {
        try {
            return Optional.of(reader.get());
        } catch (Refusal refusal) {
            fault(place, String.valueOf(refusal.getMessage()));
            return Optional.empty();
        }
    }

    /** Empty also if the file leaves the value out. */
    <T> Optional<T> read(@Nullable Scalar value, Function<String, T> parser) {
        return value == null ? Optional.empty() : read(value.place(), () -> parser.apply(value.text()));
    }

    Optional<Integer> number(@Nullable Scalar value, String what, int least, int most) {
        return read(value, text -> Bounds.parse(what, text, least, most));
    }

    void fault(String place, String fault) {
        errors.add(place, fault);
    }

    void tell(Line line) {
        lines.add(line);
    }

    /** Adds a removal or a renumbering of a node, which follows the transaction. */
    void move(Line line) {
        moves.add(line);
    }

    List<Line> moves() {
        return moves;
    }

    /** Adds a line if the thing is new, which a null means, or has changed. Returns whether it did. */
    boolean compare(String thing, @Nullable Map<String, Detail> before, Map<String, Detail> after) {
        List<String> phrases = before == null ? Detail.listed(after) : Detail.differences(before, after);
        if (before != null && phrases.isEmpty()) {
            return false;
        }
        tell(new Line(
                before == null ? Kind.ADD : Kind.CHANGE,
                thing + (phrases.isEmpty() ? "" : ": " + String.join(", ", phrases))));
        return true;
    }

    /** Records a thing that the file leaves out of a section. Returns whether it is to be removed. */
    boolean leftOut(String thing) {
        if (prune) {
            tell(new Line(Kind.REMOVE, thing));
        } else {
            kept.add(thing);
        }
        return prune;
    }

    /** The part is made only if the whole file is applied, under its store's lock. */
    void store(Supplier<TransactionPart> change) {
        changes.add(change);
    }

    TransactionPart[] transaction() {
        return changes.stream().map(Supplier::get).toArray(TransactionPart[]::new);
    }

    List<Line> lines() {
        Stream<Line> note = Stream.of(kept)
                .filter(things -> !things.isEmpty())
                .map(things -> new Line(
                        Kind.NOTE,
                        "Not in the file, and kept without --prune: "
                                + things.stream().limit(MAX_KEPT_NAMED).collect(joining(", "))
                                + (things.size() > MAX_KEPT_NAMED
                                        ? ", and " + (things.size() - MAX_KEPT_NAMED) + " more."
                                        : ".")));
        return Stream.concat(lines.stream(), note).toList();
    }

    List<String> textsOf(Kind kind) {
        return lines.stream()
                .filter(line -> line.kind() == kind)
                .map(Line::text)
                .toList();
    }

    boolean isEmpty() {
        return lines.stream().map(Line::kind).noneMatch(Set.of(Kind.ADD, Kind.CHANGE, Kind.REMOVE)::contains);
    }

    void refuseFaults() {
        List<String> faults = errors.byLine();
        if (!faults.isEmpty()) {
            throw Refusal.badInput("Nothing was changed. The file has "
                    + (errors.isCutOff()
                            ? "too many faults to list. Fix these first"
                            : Text.count(faults.size(), "fault"))
                    + ":\n" + String.join("\n", faults));
        }
    }
}
