package org.scmt.daemon.operations.netboot;

import java.io.IOException;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.scmt.api.base.Mac;
import org.scmt.daemon.master.netboot.Platform;
import org.scmt.daemon.remote.shell.PacketListener;
import org.scmt.daemon.remote.shell.Scripts;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hears boards ask to boot. It reads their DHCP packets itself, because a Raspberry Pi 3 never gets as far as a lease. */
public record BootListener(Scripts scripts, String networkInterface, BiConsumer<Mac, Platform> heard) {
    private static final Logger LOG = LoggerFactory.getLogger(BootListener.class);

    /** A Raspberry Pi calls itself a PC with a BIOS, so it is known by its MAC, or by the start of its machine id. */
    private static final Pattern RASPBERRY_PI = Pattern.compile(
            "(b8:27:eb|dc:a6:32|e4:5f:01|d8:3a:dd|28:cd:c1|2c:cf:67|88:a2:9e).*|.* 00(525069(34|35)|(34|35)695052).*");

    /** Returns when the interface goes down. */
    public void listen() {
        try {
            PacketListener.listen(
                    scripts.hearBoot(),
                    networkInterface,
                    line -> Mac.tryParse(StringUtils.substringBefore(line, " "))
                            .ifPresent(mac -> platformIn(line).ifPresent(platform -> heard.accept(mac, platform))));
        } catch (IOException e) {
            LOG.warn("Cannot listen for boards that ask to boot: {}", e.getMessage());
        }
    }

    /** The line has the MAC and the DHCP options 93 and 97. The numbers are IANA's, for UEFI and for U-Boot. */
    static Optional<Platform> platformIn(String line) {
        return Optional.ofNullable(
                switch (line.split(" ", -1)[1]) {
                    case "0" -> RASPBERRY_PI.matcher(line).matches() ? Platform.RASPBERRY_PI : null;
                    case "7", "9" -> Platform.AMD64;
                    case "10", "21" -> Platform.ARMHF;
                    case "11", "22" -> Platform.ARM64;
                    default -> null;
                });
    }
}
