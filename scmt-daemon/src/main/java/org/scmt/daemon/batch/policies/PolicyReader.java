package org.scmt.daemon.batch.policies;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.invoked.Refusal;

/** Reads a node policy: one directive a line. */
public final class PolicyReader {
    private static final int MAX_CHARACTERS = 16_000;
    private static final int MAX_CHECKS = 4;
    private static final int NO_LIMIT = 9999;
    private static final int KILL = 9;

    private final List<TimeWindow> off = new ArrayList<>();
    private final List<TimeWindow> on = new ArrayList<>();
    private final List<Policy.Limit> limits = new ArrayList<>();
    private final List<Policy.Check> checks = new ArrayList<>();
    private final Map<String, Consumer<PolicyLine>> lines = new TreeMap<>();
    private Duration suspension = Duration.ZERO;
    private int signal = KILL;
    private int jobLimit = 1;
    private int totalJobLimit = NO_LIMIT;
    private int niceness;
    private String directory = "";

    private PolicyReader(Consumer<String> remarks) {
        BiConsumer<PolicyLine, String> pointless = (line, what) ->
                remarks.accept(line.place() + ": has no effect, since a headless board has no " + what + ".");
        lines.put("off", line -> off.add(line.window()));
        lines.put("on", line -> on.add(line.window()));
        lines.put("idle", line -> {
            double seconds = (double) line.span().toSeconds();
            limits.add(new Policy.Limit(Policy.Measure.IDLE, seconds, false));
        });
        Map.of("load", Policy.Measure.LOAD, "cpu", Policy.Measure.CPU, "queue", Policy.Measure.QUEUE)
                .forEach((name, measure) -> {
                    bound("busy" + name, measure, false);
                    bound("stop" + name, measure, true);
                });
        bound("tmpspace", Policy.Measure.TMP, false);
        bound("diskspace", Policy.Measure.DISK, false);
        bound("memory", Policy.Measure.MEMORY, false);
        lines.put("external", this::check);
        lines.put("stopaction", line -> {
            boolean suspends = line.oneOf("terminate", "suspend").equals("suspend");
            suspension = suspends ? line.span() : Duration.ZERO;
        });
        lines.put("killsignal", line -> signal = line.whole(1, 31));
        lines.put("joblimit", line -> jobLimit = line.whole(0, NO_LIMIT));
        lines.put("totaljoblimit", line -> totalJobLimit = line.whole(0, NO_LIMIT));
        lines.put("priorityoffset", line -> niceness = line.whole(0, 20));
        lines.put("directory", line -> directory = line.path());
        lines.put("screensaver", line -> {
            line.oneOf("on", "off");
            pointless.accept(line, "screen saver");
        });
        for (String device : List.of("mouse", "console")) {
            lines.put(device, line -> {
                line.anything();
                pointless.accept(line, device + "; idle watches every terminal");
            });
        }
    }

    /** Refuses with the file, line and column of the first error. Whatever is ignored is reported to remarks. */
    public static Policy read(String file, String text, Consumer<String> remarks) {
        if (text.length() > MAX_CHARACTERS) {
            throw Refusal.badInput(file + " is longer than " + MAX_CHARACTERS + " characters. Is it the right file?");
        }
        PolicyReader reader = new PolicyReader(remarks);
        List<String> lines = text.lines().toList();
        for (int at = 0; at < lines.size(); at++) {
            reader.take(new PolicyLine(file + ":" + (at + 1), lines.get(at)));
        }
        return reader.policy();
    }

    private Policy policy() {
        Policy.Stopping stopping = new Policy.Stopping(suspension, signal);
        return new Policy(off, on, limits, checks, stopping, jobLimit, totalJobLimit, niceness, directory);
    }

    private void take(PolicyLine line) {
        if (line.isEmpty()) {
            return;
        }
        String name = line.name();
        Consumer<PolicyLine> meaning = lines.get(name);
        if (meaning == null) {
            throw line.fault(Text.quote(name) + " is not a directive. " + Spelling.suggest(name, lines.keySet()));
        }
        meaning.accept(line);
        line.end();
    }

    private void bound(String name, Policy.Measure measure, boolean stops) {
        lines.put(name, line -> limits.add(new Policy.Limit(measure, line.number(), stops)));
    }

    private void check(PolicyLine line) {
        if (checks.size() == MAX_CHECKS) {
            throw line.fault("a policy runs at most " + MAX_CHECKS + " programs.");
        }
        boolean stops = line.oneOf("busy", "stop").equals("stop");
        line.oneOf("program");
        String program = line.path();
        line.oneOf("interval");
        checks.add(new Policy.Check(program, line.span(), stops));
    }
}
