package org.scmt.daemon.batch.policies;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A node policy, as read from its file.
 *
 * @param limits what must hold for a job to start, or to go on
 * @param jobLimit of one sweep's jobs at once
 * @param directory where sweeps work, or empty
 */
public record Policy(
        List<TimeWindow> off,
        List<TimeWindow> on,
        List<Limit> limits,
        List<Check> checks,
        Stopping stopping,
        int jobLimit,
        int totalJobLimit,
        int niceness,
        String directory) {

    /**
     * A bound on something that is measured.
     *
     * @param stops whether crossing it also stops the jobs that are running
     */
    record Limit(Measure measure, double bound, boolean stops) {}

    /** A program on the node, whose exit status 1 says that it is busy. */
    record Check(String program, Duration interval, boolean stops) {}

    /**
     * What happens to the jobs on a busy node.
     *
     * @param suspension how long they are suspended before they are ended
     */
    public record Stopping(Duration suspension, int signal) {}

    enum Measure {
        LOAD("the load is %s", true),
        CPU("%s%% of the processor is in use", true),
        QUEUE("%s processes want the processor", true),
        TMP("/tmp has %s MB free", false),
        DISK("the disk has %s MB free", false),
        MEMORY("%s KB of memory is free", false),
        IDLE("someone typed %s s ago", false);

        private final String phrase;
        private final boolean moreIsWorse;

        Measure(String phrase, boolean moreIsWorse) {
            this.phrase = phrase;
            this.moreIsWorse = moreIsWorse;
        }
    }

    /**
     * Whether jobs may start and run.
     *
     * @param values a missing measure blocks nothing
     * @param objecting the checks that last said busy
     */
    PolicyVerdict judge(LocalDateTime time, Map<Measure, Double> values, Set<Check> objecting) {
        List<PolicyVerdict> objections = new ArrayList<>();
        if (off.stream().anyMatch(window -> window.covers(time))
                && on.stream().noneMatch(window -> window.covers(time))) {
            objections.add(PolicyVerdict.against(true, "it is off at this time"));
        }
        for (Limit limit : limits) {
            Double value = values.get(limit.measure());
            if (value != null && (limit.measure().moreIsWorse ? value > limit.bound() : value < limit.bound())) {
                String shown = BigDecimal.valueOf(Math.round(value * 10), 1)
                        .stripTrailingZeros()
                        .toPlainString();
                objections.add(PolicyVerdict.against(
                        limit.stops(), limit.measure().phrase.formatted(shown)));
            }
        }
        checks.stream()
                .filter(objecting::contains)
                .forEach(check -> objections.add(PolicyVerdict.against(check.stops(), check.program() + " says so")));
        return objections.stream()
                .max(Comparator.comparing(PolicyVerdict::state))
                .orElse(PolicyVerdict.OPEN);
    }
}
