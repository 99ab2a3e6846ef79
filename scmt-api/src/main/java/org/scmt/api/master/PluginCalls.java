package org.scmt.api.master;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Note;
import org.scmt.invoked.Action;

/** The actions on plugins. Names here are part of the protocol. */
public final class PluginCalls {
    /** Without endJobs, a scope is refused if it would take the plugin from a node that runs one of its jobs. */
    public record Install(
            List<String> plugins,
            Map<String, String> settings,
            @Nullable String on,
            boolean endJobs) {}

    /** Without endJobs, the request is refused if it would end any job. */
    public record Uninstall(List<String> plugins, boolean purge, boolean endJobs) {}

    /**
     * What an uninstall would end or delete.
     *
     * @param jobs a phrase for each job that it would end
     * @param data a sentence on each thing that is deleted even without a purge
     */
    public record Losses(List<String> jobs, List<String> data) {
        public String endsJobs() {
            return "This ends " + String.join(", ", jobs) + ".";
        }
    }

    /** No names means all plugins. */
    public record Plugins(List<String> plugins) {}

    /** Without a node set, a known package stays on its nodes, and a new one goes everywhere. */
    public record Packages(List<String> packages, @Nullable String on) {}

    /** The plugin whose steps apply the declared packages, files and services. */
    public static final String DECLARED = "declared";

    public static final Action<Packages, Note> INSTALL_PACKAGE =
            new Action<>("install-package", Packages.class, Note.class);
    public static final Action<Packages, Note> UNINSTALL_PACKAGE =
            new Action<>("uninstall-package", Packages.class, Note.class);
    public static final Action<Install, Note> INSTALL_PLUGIN =
            new Action<>("install-plugin", Install.class, Note.class);
    public static final Action<Install, PlanLine> PLAN_PLUGIN =
            new Action<>("plan-plugin", Install.class, PlanLine.class);
    public static final Action<Uninstall, Note> UNINSTALL_PLUGIN =
            new Action<>("uninstall-plugin", Uninstall.class, Note.class);
    public static final Action<Plugins, Losses> PLAN_UNINSTALL =
            new Action<>("plan-uninstall", Plugins.class, Losses.class);
    public static final Action<Plugins, PluginInfo> PLUGINS = new Action<>("plugins", Plugins.class, PluginInfo.class);

    private PluginCalls() {}
}
