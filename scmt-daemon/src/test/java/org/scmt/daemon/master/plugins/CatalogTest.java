package org.scmt.daemon.master.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.master.scopes.NodeScope;

class CatalogTest {
    static final Optional<NodeScope> AS_IS = Optional.empty();

    /** From names and manifests, in turn. */
    static Catalog catalog(String... manifests) {
        return new Catalog(
                Fixtures.owner(StepOwner.CORE),
                IntStream.range(0, manifests.length / 2)
                        .mapToObj(at -> Fixtures.owner(manifests[2 * at], "plugin.yaml", manifests[2 * at + 1]))
                        .toList());
    }

    @Test
    void requirementsComeFirstHoweverTheyAreTyped() {
        Catalog catalog = catalog("a", "\ufeffRequires: B, c\r\n", "b", "requires:\n- c", "c", "");
        assertThat(catalog.owners()).extracting(StepOwner::name).containsExactly("core", "c", "b", "a");
        assertThat(catalog.requirements("a")).containsExactly("b", "c");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            requires: [app]           | app -> base -> app
            requires: [bse]           | Did you mean base?
            require: [x]              | plugin.yaml:1: unknown key 'require'. Did you mean requires?
            settings: {a: [1]}        | takes one value
            settings: {a b: 1}        | cannot be a setting
            description: [            | not valid YAML
            """)
    void aBrokenPluginAndItsDependantsAreRefusedWithTheCause(String manifest, String cause) {
        Catalog catalog = catalog("app", "requires: [base]", "base", manifest);
        assertThatThrownBy(() -> new InstallRequest(catalog, Map.of(), List.of("app")))
                .hasMessageContaining(cause);
        assertThatThrownBy(() -> new InstallRequest(catalog, Map.of(), List.of("base")))
                .hasMessageContaining("broken");
    }

    @Test
    void aSettingGoesToTheNamedPluginOrElseToWhatItRequires() {
        Catalog catalog =
                catalog("app", "requires: [base]\nsettings: {port: 1}", "base", "settings: {port: 2, user-id: 3}");
        List<Install> installs = new InstallRequest(catalog, Map.of(), List.of("App"))
                .installs(Map.of("port", "8", "USER_ID", "9"), AS_IS);
        assertThat(installs).extracting(Install::settings).containsExactly(Map.of("user-id", "9"), Map.of("port", "8"));
        assertThat(new InstallRequest(catalog, Map.of(), List.of("app"))
                        .installs(Map.of("base.port", "7"), AS_IS)
                        .get(0)
                        .settings())
                .isEqualTo(Map.of("port", "7"));
    }

    @Test
    void settingsOutliveAnUninstallButNotAPurge() {
        Catalog catalog = catalog("app", "settings: {port: 1}");
        Install set = new Install(
                "app", Install.DesiredState.UNINSTALLED, Map.of("port", "8"), NodeScope.ofNodes(List.of("key")));
        assertThat(new InstallRequest(catalog, Map.of("app", set), List.of("app")).installs(Map.of(), AS_IS))
                .containsExactly(
                        new Install("app", Install.DesiredState.INSTALLED, Map.of("port", "8"), NodeScope.EVERYWHERE));
        assertThat(new InstallRequest(catalog, Map.of("app", set.with(Install.DesiredState.PURGED)), List.of("app"))
                        .installs(Map.of(), AS_IS)
                        .get(0)
                        .settings())
                .isEmpty();
    }
}
