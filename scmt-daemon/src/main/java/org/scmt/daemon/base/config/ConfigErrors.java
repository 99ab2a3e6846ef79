package org.scmt.daemon.base.config;

import java.util.ArrayList;
import java.util.List;
import org.scmt.invoked.Refusal;

/** Collects the errors in configuration files, so that the admin can fix all of them in one edit. */
public final class ConfigErrors {
    private static final int MAX_SHOWN = 20;

    private final List<String> found = new ArrayList<>();

    public void add(String place, String fault) {
        if (found.size() < MAX_SHOWN) {
            found.add(place + ": " + fault);
        }
    }

    public List<String> all() {
        return List.copyOf(found);
    }

    public boolean isEmpty() {
        return found.isEmpty();
    }

    void refuseIfAny() {
        if (!found.isEmpty()) {
            throw Refusal.badInput(String.join("\n", found));
        }
    }
}
