package org.scmt.daemon.master.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scmt.daemon.app.Fixtures;

class ManifestTest {
    static StepOwner plugin(String manifest) {
        return Fixtures.owner("app", "plugin.yaml", manifest);
    }

    @Test
    void packagesAreReadHoweverTheyAreTyped() {
        StepOwner plugin = plugin("packages:\n  APT: g++, libc6:armhf\n  dnf: [NetworkManager]\n  none:\n");
        assertThat(plugin.problems()).isEmpty();
        assertThat(plugin.manifest().packages())
                .isEqualTo(Map.of(
                        "apt", List.of("g++", "libc6:armhf"), "dnf", List.of("NetworkManager"), "none", List.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            packages: [make]            | a list for each package manager
            packages: {dfn: [make]}     | unknown key 'dfn'
            packages: {apt: [--purge]}  | cannot be a package
            packages: {dnf: ["php*"]}   | cannot be a package
            packages: {none: [make]}    | without apt or dnf
            """)
    void badPackagesAreRefusedWithTheCause(String manifest, String cause) {
        assertThat(plugin(manifest).problems()).singleElement().asString().contains("plugin.yaml:1", cause);
    }
}
