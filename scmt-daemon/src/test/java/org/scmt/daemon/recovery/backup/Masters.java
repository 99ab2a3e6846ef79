package org.scmt.daemon.recovery.backup;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Program;
import org.scmt.daemon.app.Fixtures;

/** Made-up masters. */
final class Masters {
    private Masters() {}

    static Layout blank(Path root) {
        Layout layout = new Layout(root);
        Fixtures.write(layout.etc().resolve("scmt.yaml"), "# The defaults.");
        Fixtures.write(root.resolve("sys/class/net/eth1/address"), "");
        return layout;
    }

    static Layout setUp(Path root) throws IOException {
        Layout layout = blank(root);
        Fixtures.write(layout.etc().resolve("conf.d/00-init.yaml"), "cluster: {interface: eth1, name: attic}");
        Files.createDirectories(layout.data().resolve("keys"));
        bash(root, "ssh-keygen -q -t ed25519 -N '' -f var/lib/scmt/keys/id_ed25519");
        return layout;
    }

    static String bash(Path folder, String script) throws IOException {
        Program.Outcome outcome = Program.run("bash", "-euc", "cd \"$0\"\n" + script, folder.toString());
        assertThat(outcome.exit()).as(outcome.output()).isZero();
        return outcome.output();
    }
}
