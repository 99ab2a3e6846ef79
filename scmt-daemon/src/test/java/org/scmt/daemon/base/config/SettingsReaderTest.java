package org.scmt.daemon.base.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scmt.api.base.Ipv4;
import org.scmt.daemon.app.Fixtures;
import org.scmt.invoked.Refusal;

class SettingsReaderTest {
    static final String CLEAN = "cluster:\n  interface: eth1\n  node-prefix: pi\nmaster:\n  compute: true\n";

    @TempDir
    Path etc;

    Settings read(String text) throws IOException {
        Fixtures.write(etc.resolve("scmt.yaml"), text);
        return SettingsReader.read(etc);
    }

    @Test
    void allButTheInterfaceHaveDefaults() throws IOException {
        Settings settings =
                read("cluster: {interface: eth1}\ndatabase: {}\nalerts: {}\ndhcp: {server: isc}\nshared:\n");
        assertThat(settings.cluster()).isEqualTo(Fixtures.SETTINGS.cluster());
        assertThat(settings.sharedMode()).isEqualTo(Settings.SharedMode.NFS);
        assertThat(settings.database()).isEmpty();
    }

    @Test
    void theShippedFileShowsTheRealDefaults() throws IOException {
        String shipped = Files.readString(Fixtures.PROJECT.resolve("packaging/etc/scmt.yaml"));
        assertThatThrownBy(() -> read(shipped)).hasMessageContaining("cluster.interface is not set");
        String uncommented =
                shipped.replaceAll("(?m)^#(  (url|user|password):.*)", "").replaceAll("(?m)^#(?=[a-z]|  )", "");
        // These two have no fixed default, so the file shows an example.
        assertThat(read(uncommented))
                .isEqualTo(read("{cluster: {interface: eth1}, admission: auto, remote: {address: 0.0.0.0}}"));
    }

    /** If one changed, dpkg would stop an upgrade to ask every owner who has edited it. */
    @ParameterizedTest
    @CsvSource({"scmt.yaml, d42a5342d579073bedb7e096ae46929d", "credentials.yaml, 7f0c98ce90668b89ebfa7ccaa8472421"})
    void theShippedFilesStayAsReleased(String name, String md5) {
        assertThat(Fixtures.PROJECT.resolve("packaging/etc").resolve(name)).hasDigest("MD5", md5);
    }

    @Test
    void theManualNamesEveryKey() throws IOException {
        assertThat(Files.readString(Fixtures.PROJECT.resolve("docs/reference/configuration.md")))
                .contains(
                        SettingsReader.KEYS.stream().map(key -> "`" + key + "`").toList());
    }

    @Test
    void aFileAsPeopleTypeItMeansTheSame() throws IOException {
        Settings clean = read(CLEAN);
        assertThat(read("\ufeff" + CLEAN.replace("\n", "  \r\n\r\n"))).isEqualTo(clean);
        assertThat(read("---\nCluster:\n    Interface: 'eth1'\n    node_prefix: Pi # boards\nmaster.compute: Yes"))
                .isEqualTo(clean);
    }

    @Test
    void rulesAreAddedChangedAndSwitchedOff() throws IOException {
        AlertSettings alerts = read(CLEAN
                        + "alerts:\n  email: [a@b.org, c@d.org]\n  rules:\n    Hot: temp > 70 FOR 5 min\n    node_down: Off\n    mine: load>4\n")
                .alerts();
        assertThat(alerts.recipients()).containsExactly("a@b.org", "c@d.org");
        assertThat(alerts.rules())
                .map(rule -> rule.name() + " " + rule.duration().toSeconds())
                .contains("hot 300", "mine 0")
                .noneMatch(rule -> rule.startsWith("node-down"));
    }

    @Test
    void faultyAlertSettingsAreAllNamedWithoutTheWebhooksSecret() {
        assertThatThrownBy(
                        () -> read(
                                CLEAN
                                        + "alerts:\n  webhook: chat.org/se cret\n  email: me\n  rules: {a: temp>1 for ever, b c: temp>1}\nsmtp: {server: 'a:b'}"))
                .hasMessageContainingAll(
                        "alerts.webhook", "not a valid e-mail", "'ever' is not a valid", "name a rule", "HOST:PORT")
                .hasMessageNotContaining("cret");
    }

    @Test
    void laterFilesWinKeyByKey() throws IOException {
        Fixtures.write(etc.resolve("conf.d/20-b.yaml"), "cluster: {name: b}");
        Fixtures.write(etc.resolve("conf.d/10-a.yaml"), "cluster: {name: a, interface: eth2}");
        Fixtures.write(etc.resolve("conf.d/30-c.yaml~"), "cluster: {name: c}");
        Settings.Cluster cluster = read(CLEAN).cluster();
        assertThat(List.of(
                        cluster.name(),
                        cluster.networkInterface(),
                        cluster.addresses().name(1)))
                .containsExactly("b", "eth2", "pi1");
    }

    @Test
    void everyFaultIsNamedAtOnceWithItsLine() {
        assertThatThrownBy(
                        () -> read(
                                "cluster:\n  interfase: eth1\n  network: 10.46.1.1/16\nadmision: auto\ninterface: eth1\nsteps: {parallel: 0}"))
                .hasMessageContainingAll(
                        ":2: unknown key 'cluster.interfase'. Did you mean cluster.interface?",
                        ":3: cluster.network",
                        "Did you mean 10.46.0.0/16?",
                        ":4: unknown key 'admision'. Did you mean admission?",
                        ":5: unknown key 'interface'. Did you mean cluster.interface?",
                        ":6: steps.parallel");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cluster: {interface: eth1, base-address: 10.47.1.1}   | must be in 10.46.0.0/16
            cluster: {interface: eth1, interface: eth2}           | given twice
            cluster: {interface: "eth1; reboot"}                  | is not an interface
            cluster: {interface: eth1, node-prefix: a.b}          | host name
            cluster:\u00a0\\n  interface: eth1                    | no-break spaces
            cluster: [eth1]                                       | key: value
            cluster:\\n\\tinterface: eth1                         | no tab
            cluster:\\n  interface:eth1                           | space after the colon
            database: {url: 'jdbc:h2:mem:x'}                      | jdbc:mysql
            a: &a [x, x]\\nb: [*a, *a]                            | plain YAML
            """)
    void aFaultNamesItsCause(String text, String cause) {
        assertThatThrownBy(() -> read(text.translateEscapes()))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aPasswordIsInNoMessageAndNoPrintout() throws IOException {
        assertThat(read(CLEAN + "database: {url: 'jdbc:mariadb://h/d?password=hush', user: u, password: hush}")
                        .toString())
                .doesNotContain("hush");
        assertThatThrownBy(() -> read("database:\n  password: *hush")).hasMessageNotContaining("hush");
    }

    @Property(seed = "4", tries = 300)
    void anyTextIsReadOrFaultedAndNeverCrashes(@ForAll("yamlish") String text) {
        ConfigErrors errors = new ConfigErrors();
        Yaml yaml = YamlReader.read("f", text.getBytes(UTF_8), errors);
        assertThat(yaml.place()).startsWith("f");
        assertThat(errors.all()).allMatch(fault -> fault.startsWith("f"));
    }

    @Provide
    Arbitrary<String> yamlish() {
        return Arbitraries.strings().withChars("ab:- \n\t[]{}&*!?|>'\"\\#,%Uu0").ofMaxLength(30);
    }

    @Property(seed = "5")
    void nodesPoolAndMasterNeverShareAnAddress(
            @ForAll @IntRange(min = 8, max = 28) int prefix, @ForAll @IntRange(min = 1) int offset) {
        Subnet network = Subnet.parse("10.0.0.0/" + prefix);
        AddressPlan plan = new AddressPlan(
                network, network.address().plus(1 + offset % (network.size() - 2)), "n", Settings.DhcpServer.ISC);
        net.jqwik.api.Assume.that(plan.highestId() > 0);
        Ipv4 lastNode = plan.address(plan.highestId());
        assertThat(List.of(plan.poolFirst(), plan.poolLast(), lastNode)).allMatch(network::hasHost);
        assertThat(plan.poolFirst().bits()).isLessThanOrEqualTo(plan.poolLast().bits());
        assertThat(plan.poolLast().bits() < plan.master().bits()
                        || plan.poolFirst().bits() > lastNode.bits())
                .isTrue();
        assertThat(List.of(plan.master(), plan.address(1), lastNode)).noneMatch(plan::isInPool);
    }

    @Test
    void theDefaultPlanIsThePromisedOne() {
        AddressPlan plan = Fixtures.PLAN;
        assertThat(Stream.of(
                                plan.poolFirst(),
                                plan.poolLast(),
                                plan.address(1),
                                plan.address(255),
                                plan.address(plan.highestId()))
                        .map(Ipv4::toString))
                .containsExactly("10.46.0.1", "10.46.0.254", "10.46.1.2", "10.46.2.0", "10.46.246.255");
        assertThat(plan.secondPool())
                .contains(new AddressPlan.Pool(Ipv4.parse("10.46.247.0"), Ipv4.parse("10.46.254.255")));
    }
}
