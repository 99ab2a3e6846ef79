package org.scmt.daemon.base.config;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** The settings in use. Ask for them each time, because an edit replaces them. */
public final class CurrentSettings implements Supplier<Settings> {
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private final Settings settings;

    public CurrentSettings(Path etc) throws IOException {
        settings = SettingsReader.read(etc);
    }

    @Override
    public Settings get() {
        return settings;
    }

    public void onChange(Runnable listener) {
        listeners.add(listener);
    }
}
