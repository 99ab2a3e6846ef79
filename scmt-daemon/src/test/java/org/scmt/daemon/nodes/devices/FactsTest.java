package org.scmt.daemon.nodes.devices;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.scmt.daemon.app.Fixtures;

class FactsTest {
    @Test
    void whatABoardSaysCannotReachAFileInAnotherForm() {
        Facts facts = Facts.parse("""
                cores 4; reboot
                memory 99999999999
                packages pacman; reboot
                architecture arm\t64
                repository http://127.0.0.1:7268
                repository http://u:p@example.org
                repository http://example.org#x
                repository https://example.org:8443
                """);
        assertThat(facts)
                .isEqualTo(new Facts(1, 0, "unknown", "unknown", null, "apt", List.of("https://example.org:8443")));
    }

    @Test
    void thePackageManagerIsStoredAndAnEarlierReleasesNodeHasApt() {
        assertThat(Facts.parse(Facts.parse("packages dnf").report()).packageManager())
                .isEqualTo("dnf");
        assertThat(Facts.parse(Facts.parse("packages none").report()).packageManager())
                .isEqualTo("none");
        assertThat(Facts.parse("cores 4\nsystem debian 12\n").packageManager()).isEqualTo("apt");
    }

    @Test
    void theRealScriptDescribesThisMachine() throws IOException {
        Facts facts = Facts.parse(
                Fixtures.run(Map.of(), "bash", "-c", Fixtures.scripts().facts()).output());
        assertThat(facts.memoryMiB()).isPositive();
        assertThat(facts.architecture()).isNotEqualTo("unknown");
        assertThat(Facts.parse(facts.report())).isEqualTo(facts);
    }
}
