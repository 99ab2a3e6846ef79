package org.scmt.daemon.operations.apply;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.config.ConfigErrors;
import org.scmt.daemon.batch.jobs.Queues;
import org.scmt.daemon.batch.policies.Policies;
import org.scmt.daemon.master.Stores;
import org.scmt.daemon.master.actions.StepRepeats;
import org.scmt.daemon.master.reconciler.DriftCheck;
import org.scmt.daemon.master.reconciler.LocalCluster;
import org.scmt.daemon.master.users.LocalAccounts;
import org.scmt.daemon.operations.clusterfile.ClusterFile;
import org.scmt.daemon.operations.clusterfile.ClusterFileReader;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.LocalDuplex;

/** A local cluster that takes cluster files as the CLI would send them. */
abstract class AppliedCluster extends LocalCluster {
    final Map<String, String> found = new HashMap<>();
    Sections sections;
    NodeFindings findings;
    CommandShells commands;

    @BeforeEach
    void addSections() throws IOException {
        FileUtils.copyDirectory(
                Fixtures.PROJECT.resolve("plugins/declared").toFile(),
                root.resolve("etc/scmt/plugins/declared").toFile());
        FileUtils.copyDirectory(
                Fixtures.PROJECT.resolve("event.d/lib").toFile(),
                root.resolve("etc/scmt/event.d/lib").toFile());
        step("plugins/app/plugin.yaml", "settings: {port: 80, password: ''}\nsecrets: [password]\nrequires: [base]");
        step("plugins/app/device.init.d/10-in.sh", "echo \"+$SCMT_NODE_NAME\" >>LOG");
        step("plugins/app/device.uninstall.d/10-out.sh", "echo \"-$SCMT_NODE_NAME\" >>LOG");
        step("plugins/base/plugin.yaml", "description: base");
        commands = new CommandShells(LocalDuplex.starter(), Fixtures.scripts());
        connect();
    }

    void connect() {
        Stores stores = new Stores(
                database, events, null, devices, null, ledger, installs, declarations, netboot, users, upkeep, scanner);
        sections = new Sections(stores, reader, new Queues(database, () -> {}), queue -> {}, new Policies(database));
        findings = new NodeFindings(
                reconciler, new DriftCheck(shells, host -> Optional.of(commands)), new StepRepeats(ledger, reconciler));
    }

    @AfterEach
    void finishSteps() throws IOException {
        settle();
        commands.close();
    }

    void restart() throws IOException {
        stop();
        start();
        connect();
    }

    Difference compare(String yaml, boolean prune) {
        return comparison(yaml, prune).difference();
    }

    Sections.Comparison comparison(String yaml, boolean prune) {
        ConfigErrors errors = new ConfigErrors(100);
        ClusterFile file = new ClusterFileReader(errors).read("f", yaml.getBytes(UTF_8));
        UserSection.LocalNames local = new UserSection.LocalNames() {
            @Override
            public Optional<String> clashOf(String name) {
                return Optional.of(name + " is taken.").filter(clash -> name.equals("odroid"));
            }

            @Override
            public List<LocalAccounts> hosts() {
                return List.of(new LocalAccounts("node-1", Set.of("odroid"), Set.of(3500)));
            }
        };
        return sections.compare("f", file, new Values(found), local, new Difference(errors, prune));
    }

    /** Returns the lines of the difference. */
    List<String> apply(String yaml, boolean prune) {
        Difference difference = compare(yaml, prune);
        reconciler.atOnce(() -> sections.commit(() -> difference));
        return difference.lines().stream()
                .map(line -> line.kind() + " " + line.text())
                .toList();
    }

    List<String> apply(String yaml) {
        return apply(yaml, false);
    }
}
