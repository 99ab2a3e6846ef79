package org.scmt.daemon.master.steps;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.scmt.daemon.base.folders.Folder;

/**
 * The steps in an owner's folder.
 *
 * @param folder as it is sent to hosts, with the scripts made runnable
 * @param warnings files that look like steps but will not run
 */
public record Steps(Folder folder, Map<Trigger, List<Step>> byTrigger, List<String> warnings) {
    public static Steps in(Folder folder) {
        return new StepFinder(folder).find();
    }

    public Steps warningOf(List<String> more) {
        return new Steps(
                folder,
                byTrigger,
                Stream.concat(warnings.stream(), more.stream()).toList());
    }

    /** Returns the steps in the order in which they run. */
    public List<Step> of(Trigger trigger) {
        return byTrigger.getOrDefault(trigger, List.of());
    }
}
