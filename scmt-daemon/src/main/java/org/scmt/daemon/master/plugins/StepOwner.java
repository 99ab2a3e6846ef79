package org.scmt.daemon.master.plugins;

import java.util.List;
import java.util.stream.Stream;
import org.scmt.api.master.PluginCalls;
import org.scmt.api.master.PluginName;
import org.scmt.api.operations.NetbootCalls;
import org.scmt.daemon.base.config.ConfigErrors;
import org.scmt.daemon.base.folders.Folder;
import org.scmt.daemon.base.folders.FolderScanner;
import org.scmt.daemon.master.steps.Steps;

/**
 * The core or a plugin. The planner treats both the same way.
 *
 * @param problems while there are any, none of its set-up runs
 */
public record StepOwner(String name, Manifest manifest, Steps steps, List<String> problems) {
    public static final String CORE = "core";
    /** The daemon knows this plugin by name, as the queues run its commands. */
    public static final String SLURM = "slurm";

    public static final String DECLARED = PluginCalls.DECLARED;

    public static final String NETBOOT = NetbootCalls.PLUGIN;

    public static final String TIE_BREAKER = "tie-breaker";

    private static final String MISSING = "Its folder is gone. Put it back, or uninstall the plugin.";

    public static StepOwner of(String name, FolderScanner.Scan scan) {
        ConfigErrors errors = new ConfigErrors();
        Manifest manifest = Manifest.read(scan.folder(), errors);
        StepOwner owner = new StepOwner(
                name,
                manifest,
                Steps.in(scan.folder()).warningOf(scan.warnings()),
                Stream.concat(scan.problems().stream(), errors.all().stream()).toList());
        return owner.isCore() || PluginName.isValid(name)
                ? owner
                : owner.withProblem("Its folder's name is not allowed. " + PluginName.RULE);
    }

    /** A plugin whose folder was deleted while it was in use. */
    static StepOwner missing(String name) {
        return new StepOwner(name, Manifest.NONE, Steps.in(Folder.EMPTY), List.of(MISSING));
    }

    public boolean isMissing() {
        return problems.contains(MISSING);
    }

    public boolean isCore() {
        return name.equals(CORE);
    }

    public boolean isDeclared() {
        return name.equals(DECLARED);
    }

    /** Whether it comes and goes with what it serves, and is never installed by name. */
    public boolean isAutomatic() {
        return isDeclared() || name.equals(NETBOOT) || name.equals(TIE_BREAKER);
    }

    StepOwner withProblem(String problem) {
        return new StepOwner(
                name,
                manifest,
                steps,
                Stream.concat(problems.stream(), Stream.of(problem)).distinct().toList());
    }

    StepOwner withManifest(Manifest other) {
        return new StepOwner(name, other, steps, problems);
    }
}
