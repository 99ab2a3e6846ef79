package org.scmt.daemon.operations.upkeep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.scmt.api.base.Mac;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.common.FakeClock;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.reconciler.LocalCluster;
import org.scmt.daemon.master.reconciler.OnDemandSteps;
import org.scmt.daemon.monitoring.history.Histories;
import org.scmt.daemon.nodes.backlog.UpkeepRequest;
import org.scmt.daemon.nodes.devices.KeyGeneration;

class RenumberingTest extends LocalCluster {
    Histories histories;
    Renumbering renumbering;

    @BeforeEach
    void twoNodes() throws IOException {
        step("event.d/device.init.d/10.sh", "echo $SCMT_NODE_MAC $SCMT_NODE_NAME >>LOG");
        join(1);
        join(2);
        settle();
        histories = new Histories(root.resolve("metrics"));
        NodeReadiness readiness = new NodeReadiness(reconciler);
        NodeRecords records = new NodeRecords(
                database, devices, ledger, new KeyGeneration(database), reconciler::atOnce, Fixtures.PLAN);
        renumbering = new Renumbering(
                records,
                readiness,
                new Draining(upkeep, readiness, new OnDemandSteps(shells, ledger, reconciler), events),
                reconciler,
                histories);
    }

    Host host(int board) {
        return Host.node(devices.find(new Mac(board)).orElseThrow(), Fixtures.PLAN);
    }

    UpkeepRequest request(int board, int id) {
        UpkeepRequest request = new UpkeepRequest(
                UpkeepRequest.Kind.RENUMBER, 1, Duration.ofMinutes(10), true, renumbering.moves(host(board), id));
        upkeep.add(
                request,
                request.moves().stream().map(UpkeepRequest.Move::mac).distinct().toList());
        return request;
    }

    String carryOut(UpkeepRequest request) {
        return renumbering.renumber(
                request, new RolloutTurn(host(1), Duration.ofMinutes(10), doing -> {}, waiting -> {}));
    }

    @Test
    void twoNodesSwapByWayOfASpareIdAndKeepTheirHistory() throws IOException {
        Instant now = Instant.now();
        histories.add(1, now, Map.of("cpu", 11.0));
        histories.add(2, now, Map.of("cpu", 22.0));
        UpkeepRequest request = request(1, 2);

        assertThat(carryOut(request)).isEqualTo("has swapped names with node-2");

        assertThat(log())
                .endsWith(
                        new Mac(2) + " node-" + Fixtures.PLAN.highestId(),
                        new Mac(1) + " node-2",
                        new Mac(2) + " node-1");
        assertThat(histories.read(2, "cpu", now, Duration.ofMinutes(1)).values())
                .contains(11.0);

        // As after a restart just before the request was deleted.
        List<String> before = log();
        carryOut(request);
        assertThat(settle()).isEqualTo(before);
    }

    @Test
    void aNodeThatNeverFinishesMovingIsGivenUpAtTheTimeout() throws IOException {
        step(
                "event.d/device.init.d/20.sh",
                "[[ $SCMT_NODE_NAME != node-9 ]] || { echo stuck >>LOG; while [[ -e LOG ]]; do sleep 0.1; done; }");
        settle();
        UpkeepRequest request = request(1, 9);
        CompletableFuture<String> result =
                CompletableFuture.supplyAsync(() -> carryOut(request), task -> new Thread(task).start());
        await().until(() -> log().contains("stuck"));

        await().until(() -> {
            FakeClock.skip(Duration.ofMinutes(6));
            return result.isDone();
        });

        assertThatThrownBy(result::join)
                .hasMessageContaining("node-1 is node-9 now, but has not finished moving within 600 s");
        Files.delete(root.resolve("log"));
    }
}
