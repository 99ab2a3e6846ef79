package org.scmt.daemon.remote.shell;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A host's root shells, one for each lane. They stay open, which saves a login and a sudo for each step. */
public final class Shells implements Closeable {
    /** The lane of a node's own steps. No plugin can have this name. */
    public static final String NODE = "_node";

    private final Launcher launcher;
    private final Scripts scripts;
    private final Path data;
    private final ArchiveRoute route;
    private final Map<String, Shell> open = new ConcurrentHashMap<>();

    public Shells(Launcher launcher, Scripts scripts, Path data) {
        this(launcher, scripts, data, ArchiveRoute.NONE);
    }

    public Shells(Launcher launcher, Scripts scripts, Path data, ArchiveRoute route) {
        this.route = route;
        this.launcher = launcher;
        this.scripts = scripts;
        this.data = data;
    }

    public Shell lane(String name) throws IOException {
        Shell shell = open.get(name);
        if (shell == null || shell.isClosed()) {
            shell = Shell.open(launcher, scripts.runner(), workDirectory(name), route);
            open.put(name, shell);
        }
        return shell;
    }

    public void closeLane(String name) {
        Optional.ofNullable(open.remove(name)).ifPresent(Shell::close);
    }

    public Path workDirectory(String lane) {
        return data.resolve("work").resolve(lane);
    }

    public Path stateDirectory(String owner) {
        return data.resolve("state").resolve(owner);
    }

    @Override
    public void close() {
        open.values().forEach(Shell::close);
    }
}
