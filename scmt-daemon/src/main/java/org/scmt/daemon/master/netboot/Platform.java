package org.scmt.daemon.master.netboot;

import java.util.Optional;
import java.util.stream.Stream;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.nodes.devices.Facts;

/** The boards that can boot an image. A Raspberry Pi needs its own firmware files, whatever its architecture. */
public enum Platform {
    RASPBERRY_PI,
    ARM64,
    ARMHF,
    AMD64;

    public static Optional<Platform> named(String name) {
        return Stream.of(values())
                .filter(platform -> platform.toString().equals(name))
                .findAny();
    }

    public static Optional<Platform> of(Facts facts) {
        return String.valueOf(facts.model()).startsWith("Raspberry Pi")
                ? Optional.of(RASPBERRY_PI)
                : named(facts.architecture());
    }

    @Override
    public String toString() {
        return Spelling.key(name());
    }
}
