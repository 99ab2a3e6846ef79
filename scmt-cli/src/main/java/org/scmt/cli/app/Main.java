package org.scmt.cli.app;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.EnumSet;
import java.util.Set;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.output.Screen;
import org.scmt.invoked.Protocol;

public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Screen screen = openScreen();
        InetSocketAddress daemon = new InetSocketAddress(InetAddress.getLoopbackAddress(), Protocol.PORT);
        System.exit(Scmt.run(new Context(screen, System.getenv(), daemon), arguments));
    }

    /** Apart from main, so that the CDS training run can call it. */
    static Screen openScreen() {
        // Picocli would look for Groovy, and for types that no option has.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        Set<Screen.Trait> traits = EnumSet.noneOf(Screen.Trait.class);
        for (Screen.Trait trait : Screen.Trait.values()) {
            if (System.getProperty("scmt.screen", "").contains(trait.name())) {
                traits.add(trait);
            }
        }
        Screen screen = new Screen(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                traits);
        Thread.setDefaultUncaughtExceptionHandler((thread, fault) -> System.exit(new Failures(screen).report(fault)));
        return screen;
    }
}
