package org.scmt.cli.operations.apply;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.scmt.api.base.Text;
import org.scmt.api.operations.ApplyCalls;
import org.scmt.api.operations.ApplyCalls.Kind;
import org.scmt.api.operations.ApplyCalls.Line;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.output.Colour;
import org.scmt.cli.base.output.Screen;

/** The daemon's lines in answer to one call of apply. */
final class Answer {
    private final List<Line> lines = new ArrayList<>();

    /** Shows each line as it comes, unless an earlier answer had it. Looks up what the daemon needs, and calls again. */
    static Answer to(Supplier<ApplyCalls.Apply> request, LocalFiles files, Context context, Set<Line> shown)
            throws IOException {
        Answer answer = new Answer();
        context.call(ApplyCalls.APPLY, request.get(), line -> {
            answer.lines.add(line);
            if (shown.add(line)) {
                show(line, context.screen());
            }
        });
        List<Line> needs = answer.of(Kind.NEEDS_FILE, Kind.NEEDS_VARIABLE);
        for (Line need : needs) {
            files.lookUp(new ApplyCalls.Reference(need.text(), need.kind() == Kind.NEEDS_VARIABLE));
        }
        return needs.isEmpty() ? answer : to(request, files, context, shown);
    }

    private static void show(Line line, Screen screen) {
        String text = Text.printable(line.text());
        switch (line.kind()) {
            case ADD -> screen.out().println(screen.paintOut(Colour.GOOD, "+ " + text));
            case CHANGE -> screen.out().println(screen.paintOut(Colour.BUSY, "~ " + text));
            case REMOVE -> screen.out().println(screen.paintOut(Colour.BAD, "- " + text));
            case DRIFT, UNCHECKED, UNFINISHED -> screen.out().println(screen.paintOut(Colour.BUSY, "! " + text));
            case EFFECT, ENDS_JOBS, NOTE -> screen.out().println(text);
            default -> {}
        }
        screen.flush();
    }

    List<Line> of(Kind... kinds) {
        return lines.stream()
                .filter(line -> List.of(kinds).contains(line.kind()))
                .toList();
    }

    List<String> textsOf(Kind kind) {
        return of(kind).stream().map(Line::text).toList();
    }

    boolean has(Kind... kinds) {
        return !of(kinds).isEmpty();
    }

    int changes() {
        return of(Kind.ADD, Kind.CHANGE, Kind.REMOVE).size();
    }
}
