package org.scmt.daemon.base.config;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.scmt.invoked.Refusal;

/** Collects the errors in configuration files, so that the admin can fix all of them in one edit. */
public final class ConfigErrors {
    private static final String MORE = "There are more faults. Fix these first.";

    private final int maxShown;
    private final List<Fault> found = new ArrayList<>();

    private boolean cutOff;

    private record Fault(String place, String text) {
        int line() {
            return NumberUtils.toInt(place.substring(place.lastIndexOf(':') + 1));
        }

        @Override
        public String toString() {
            return place + ": " + text;
        }
    }

    public ConfigErrors() {
        this(20);
    }

    public ConfigErrors(int maxShown) {
        this.maxShown = maxShown;
    }

    public void add(String place, String fault) {
        if (found.size() < maxShown) {
            found.add(new Fault(place, fault));
        } else {
            cutOff = true;
        }
    }

    public List<String> all() {
        return Stream.concat(
                        found.stream().map(Fault::toString), Stream.of(MORE).filter(more -> cutOff))
                .toList();
    }

    /** For the errors of one file. */
    public List<String> byLine() {
        return found.stream()
                .sorted(Comparator.comparing(Fault::line))
                .map(Fault::toString)
                .distinct()
                .toList();
    }

    public boolean isCutOff() {
        return cutOff;
    }

    public boolean isEmpty() {
        return found.isEmpty();
    }

    void refuseIfAny() {
        if (!found.isEmpty()) {
            throw Refusal.badInput(String.join("\n", all()));
        }
    }
}
