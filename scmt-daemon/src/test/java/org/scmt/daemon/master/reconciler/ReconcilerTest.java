package org.scmt.daemon.master.reconciler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.api.nodes.Phase;
import org.scmt.daemon.base.common.FakeClock;
import org.scmt.daemon.base.database.TransactionPart;
import org.scmt.daemon.base.folders.FolderFile;
import org.scmt.daemon.master.planner.HostLists;
import org.scmt.daemon.master.reports.ProgressReport;
import org.scmt.daemon.master.reports.WorkFilter;

class ReconcilerTest extends LocalCluster {
    @Test
    void aStepGetsThePromisedVariables() throws IOException {
        step("plugins/p/plugin.yaml", "settings: {max-size: 0123}");
        step("plugins/p/files/note", "from the folder");
        step(
                "plugins/p/device.init.d/10.sh",
                "echo $SCMT_EVENT $SCMT_NODE_ID $SCMT_NODE_NAME $SCMT_NODE_IP $SCMT_NODE_MAC $SCMT_MASTER_IP $SCMT_NETWORK"
                        + " $SCMT_SETTING_MAX_SIZE $(cat $SCMT_DIR/files/note) >>LOG; cat $SCMT_NODES_FILE >>LOG; test -d $SCMT_STATE_DIR");
        install("p");
        join(1);
        assertThat(settle())
                .containsExactly(
                        "device.init 1 node-1 10.46.1.2 00:00:00:00:00:01 10.46.1.1 10.46.0.0/16 0123 from the folder",
                        "node-1\t10.46.1.2\t00:00:00:00:00:01\t4\t0\tunknown");
        assertThat(node(1).plugins()).isEqualTo(Map.of("p", Phase.READY));
    }

    @Test
    void onlyAnEditedStepRunsAgainEvenAfterARestart() throws IOException {
        step("event.d/device.init.d/10.sh", "echo a >>LOG");
        step("event.d/device.init.d/20.sh", "echo b >>LOG");
        join(1);
        settle();
        stop();
        start();
        step("event.d/device.init.d/10.sh", "echo A >>LOG");
        assertThat(settle()).containsExactly("a", "b", "A");
    }

    @Test
    void aChangedExportRerunsTheDeviceStepsThatNameIt() throws IOException {
        step("event.d/master.init.d/10.sh", "mkdir -p $SCMT_STATE_DIR/export; echo one >$SCMT_STATE_DIR/export/key");
        step("event.d/device.init.d/10.sh", "cat $SCMT_STATE_DIR/export/key >>LOG");
        step("event.d/device.init.d/20.sh", "echo other >>LOG");
        join(1);
        settle();
        step("event.d/master.init.d/10.sh", "echo two >$SCMT_STATE_DIR/export/key");
        assertThat(settle()).containsExactly("one", "other", "two");
    }

    @Test
    void exit75ReconnectsAndRunsTheStepAgainButNotForEver() throws IOException {
        step("event.d/device.init.d/10.sh", "echo $SCMT_ATTEMPT >>LOG; ((SCMT_ATTEMPT == 3)) || exit 75");
        join(1);
        assertThat(settle()).containsExactly("1", "2", "3");
        assertThat(reconnections).hasValue(2);
        step("event.d/device.init.d/20.sh", "exit 75");
        settle();
        assertThat(node(1).error()).contains("20.sh failed with exit status 75");
    }

    @Test
    void aStepPastItsTimeLimitFailsItsNodeAlone() throws IOException {
        step("event.d/device.init.d/10.sh", "# time-limit: 1\n[[ $SCMT_NODE_ID == 2 ]] || sleep 60");
        join(1);
        join(2);
        settle();
        assertThat(List.of(node(1).phase(), node(2).phase())).containsExactly(Phase.FAILED, Phase.READY);
        assertThat(reconciler.status().tasks().get(0).failure().lastLines())
                .singleElement()
                .asString()
                .contains("time limit of 1 s");
    }

    @Test
    void aPluginsLongStepDelaysNoDisconnection() throws IOException {
        step("event.d/master.removenode.d/10.sh", "echo $SCMT_REASON >>LOG");
        step("plugins/slow/master.init.d/10.sh", "echo apt >>LOG; until grep -q disconnected LOG; do sleep 0.1; done");
        join(1);
        settle();
        install("slow");
        await().until(() -> log().contains("apt"));
        devices.setHealth(new Mac(1), Health.DOWN);
        assertThat(settle()).containsExactly("apt", "disconnected");
        assertThat(reconciler.status().tasks()).noneMatch(task -> task.failure() != null);
    }

    @Test
    void workThatAFailureElsewhereHoldsUpCountsAsFailed() throws IOException {
        step("event.d/master.init.d/10.sh", "exit 1");
        step("plugins/p/master.init.d/10.sh", "echo ran >>LOG");
        install("p");
        assertThat(settle()).isEmpty();
        assertThat(new ProgressReport(new WorkFilter(null, Set.of("p"), List.of())).news(reconciler.status()))
                .singleElement()
                .satisfies(master -> assertThat(master.failures().get(0).message())
                        .contains("core/master.init.d on master, which failed"));
    }

    @Test
    void aStepThatWasCutShortRunsAgainEvenIfItsOldInputsReturn() throws IOException {
        step("event.d/device.init.d/10.sh", "echo a >>LOG");
        join(1);
        settle();
        step("event.d/device.init.d/10.sh", "echo b >>LOG; sleep 1");
        await().until(() -> log().contains("b"));
        step("event.d/device.init.d/10.sh", "echo a >>LOG");
        hosts.get("node-1").close();
        assertThat(settle()).containsExactly("a", "b", "a");
    }

    @Test
    void aLeavingIsToldToAStepThatWasAddedJustBefore() throws IOException {
        join(1);
        settle();
        step("event.d/master.removenode.d/10.sh", "echo $SCMT_REASON >>LOG");
        TransactionPart.commit(database, devices.removing(devices.all().get(0)));
        assertThat(settle()).containsExactly("removed");
    }

    @Test
    void aHeldStepIsToldOfAndStaysHeldThroughARestart() throws IOException {
        IntStream.rangeClosed(1, 4).forEach(this::join);
        settle();
        step("event.d/device.init.d/90-x.sh", "echo $SCMT_NODE_NAME >>LOG; exit 1");
        assertThat(settle()).containsExactly("node-1", "node-2");
        assertThat(node(4).error()).startsWith("device.init.d/90-x.sh is held, as it failed on node-1 and node-2");
        assertThat(events.between(0, events.latest()))
                .filteredOn(event -> event.kind().equals("change-held"))
                .hasSize(1);
        stop();
        start();
        assertThat(settle()).containsOnly("node-1", "node-2");
        step("event.d/device.init.d/90-x.sh", "echo mended >>LOG");
        assertThat(settle()).filteredOn("mended"::equals).hasSize(4);
    }

    @Test
    void aSecretThatAStepPrintsIsNotStoredAlsoIfItIsDeclaredLater() throws IOException {
        step("plugins/p/plugin.yaml", "settings: {url: 'https://u:p4ssw0rd@host/', token: t0k3n-t0k3n}");
        step(
                "plugins/p/device.init.d/10.sh",
                "set -x; : $SCMT_SETTING_URL $SCMT_SETTING_TOKEN $SCMT_CONSOLE_PASSWORD; exit 1");
        install("p");
        join(1);
        settle();
        String target = reconciler.status().tasks().get(0).group().host().target();
        assertThat(ledger.runs(target).get(0).output()).contains(": https://u:***@host/ t0k3n-t0k3n ***");
        step(
                "plugins/p/plugin.yaml",
                "settings: {url: 'https://u:p4ssw0rd@host/', token: t0k3n-t0k3n}\nsecrets: token");
        new StoredSecrets(reconciler, ledger, installs).tidy();
        assertThat(ledger.runs(target).get(0).output()).contains(": https://u:***@host/ *** ***");
    }

    @Test
    void aRosterIsHeldBackForJoinersButNeverForALoss() {
        HostListDebouncer listDebouncer = new HostListDebouncer();
        List<HostLists> rosters = Stream.of(Set.of("a"), Set.of("a", "b"), Set.of("b"))
                .map(members -> {
                    HostLists.Listing listing = new HostLists.Listing(members, new FolderFile.Small(0, ""));
                    return new HostLists(
                            listing,
                            listing.file(),
                            listing.file(),
                            listing.file(),
                            listing.file(),
                            listing.file(),
                            listing.file(),
                            Map.of("core", listing));
                })
                .toList();
        assertThat(rosters.stream().map(lists -> listDebouncer.publish(lists, true)))
                .containsExactly(rosters.get(0), rosters.get(0), rosters.get(2));
    }

    @Test
    void readingTheStatusStartsNoStep() throws IOException {
        settle();
        reconciler.close();
        step("event.d/master.init.d/10.sh", "echo ran >>LOG");

        assertThat(reconciler.status().tasks()).isEmpty();
        assertThat(log()).isEmpty();
    }

    @Test
    void aFailedStepIsRetriedWhenItsBackOffHasPassed() throws IOException {
        step("event.d/master.init.d/10.sh", "echo try >>LOG; false");
        settle();
        for (int tries = 2; tries <= 6; tries++) {
            int wanted = tries;
            await().until(() -> {
                FakeClock.skip(Duration.ofMinutes(10));
                return log().size() >= wanted;
            });
        }
    }
}
