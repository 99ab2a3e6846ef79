package org.scmt.daemon.base.config;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.lang3.math.NumberUtils;
import org.scmt.invoked.Refusal;

/** Collects the errors in configuration files, so that the admin can fix all of them in one edit. */
public final class ConfigErrors {
    private final int maxShown;
    private final List<Fault> found = new ArrayList<>();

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
        }
    }

    public List<String> all() {
        return found.stream().map(Fault::toString).toList();
    }

    /** For the errors of one file. */
    public List<String> byLine() {
        return found.stream()
                .sorted(Comparator.comparing(Fault::line))
                .map(Fault::toString)
                .distinct()
                .toList();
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
