package org.scmt.daemon.batch.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scmt.api.base.Program;
import org.scmt.daemon.app.Fixtures;

class SlurmTextTest {
    static final Instant NOW = Instant.parse("2026-12-30T12:00:00Z");

    static String job(String state, String reason, String eligible, String name) {
        return String.join(
                "@@",
                "7",
                "7_2",
                "ada",
                state,
                reason,
                "node-[1-2]",
                "2026-12-30T13:00:00+0200",
                eligible,
                "1-01:02:03",
                "0:09",
                "6",
                "2",
                "2",
                "0",
                "OK",
                "cpu=6,mem=600M,node=2",
                "min-nodes=2 max-nodes=3 node-memory=0 exclude=node-3",
                "(null)",
                "",
                name,
                "\n");
    }

    @Test
    void aWaitingJobNeedsTheNodesThatItsOwnerAskedForAndNotThoseThatSqueueGuesses() {
        Map.of("min-nodes=0", 0, "min-nodes=1", 1, "min-nodes=8", 2).forEach((noted, needed) -> {
            String line = job("PENDING", "None", "N/A", "x").replace("min-nodes=2", noted);
            assertThat(SlurmText.allocations("@@", line, NOW)
                            .get(0)
                            .resources()
                            .spread()
                            .minNodes())
                    .isEqualTo(needed);
        });
    }

    @Test
    void aJobsNameCannotPassForAnotherJob() {
        String name = " odd|name\n|8|8|root|RUNNING|scmt-job-1";
        ResourceRequest resources = new ResourceRequest(
                3,
                2,
                new ResourceRequest.Spread(2, 3, 0, false),
                new ResourceRequest.Memory(0, 100),
                new ResourceRequest.Where("", List.of(), List.of("node-3")));
        Allocation expected = new Allocation(
                7,
                "7_2",
                name,
                "ada",
                Allocation.Stage.RUNNING,
                "None",
                resources,
                Set.of("node-1", "node-2"),
                new Allocation.Times(
                        NOW.minusSeconds(3600), NOW, false, Duration.parse("P1DT1H2M3S"), Duration.ofSeconds(9)));
        assertThat(SlurmText.allocations(
                        "@@", job("RUNNING", "None", "N/A", name).repeat(2), NOW))
                .containsExactly(expected, expected);
    }

    @ParameterizedTest
    @CsvSource({
        "Resources,2026-12-30T11:00:00+0000,NEXT", "BeginTime,2026-12-30T13:00:00+0000,BLOCKED",
                "BeginTime,2027-12-30T11:00:00+0000,IN_LINE",
        "BeginTime,2027-12-30T13:00:00+0000,BLOCKED", "Dependency,2027-12-30T11:00:00+0000,BLOCKED",
                "JobHeldUser,2027-12-30T11:00:00+0000,HELD"
    })
    void aPostponedJobIsInLineOnlyIfNothingElseHoldsIt(String reason, String eligible, Allocation.Stage stage) {
        assertThat(SlurmText.allocations("@@", job("PENDING", reason, eligible, "x"), NOW))
                .map(Allocation::stage)
                .containsExactly(stage);
    }

    @ParameterizedTest
    @CsvSource({
        "mixed,OPEN",
        "idle+completing,OPEN",
        "idle+drain,CLOSED",
        "down+drain+not_responding,CLOSED",
        "allocated+not_responding,SILENT",
        "unknown,SILENT"
    })
    void onlyNodesThatAnswerAndAreNotDrainedAreOpen(String state, SlurmNode.State expected) {
        assertThat(SlurmText.nodes("a|" + state + "|1/3/0/4|900|200|left,pi|"))
                .containsExactly(new SlurmNode("a", expected, 3, 4, 700, 900, Set.of("left", "pi")));
    }

    @Test
    void aSignalIsAnExitStatusAsInTheShell() {
        assertThat(
                        SlurmText.ending(
                                "JobId=4 JobName=a UserId=ada(3001) JobState=FAILED DerivedExitCode=1:0 ExitCode=0:9 StartTime=None ReqNodeList=(null) NodeList=node-[1-2] Comment=x JobState=COMPLETED"))
                .isEqualTo(new Slurm.Ending(4, "a", 3001, "FAILED", 137, "node-[1-2]", 0, null, null, null));
    }

    @ParameterizedTest
    @CsvSource({
        "90,5400",
        "1:30,90",
        "1:30:00,5400",
        "2-0,172800",
        "1-2:30,95400",
        "1-0:0:5,86405",
        "30s,30",
        " 2H ,7200",
        "UNLIMITED,0"
    })
    void aTimeIsReadAsSbatchReadsIt(String text, long seconds) {
        assertThat(SlurmUnits.time(text)).hasSeconds(seconds);
    }

    @ParameterizedTest
    @CsvSource({"10,10", "500m,500", "2G,2048", "1.5 GB,1536", "10K,1"})
    void memoryIsReadAsSbatchReadsIt(String text, int mebibytes) {
        assertThat(SlurmUnits.mebibytes(text)).isEqualTo(mebibytes);
    }

    @ParameterizedTest
    @CsvSource({
        "22.05,22.05,0",
        "20.11,22.05,0",
        "22.05,23.11,0",
        "22.05,24.05,1",
        "22.05,24.11,1",
        "23.02,24.11,0",
        "24.11,22.05,1",
        "24.05,25.11,0",
        "23.11,25.11,1"
    })
    void aNodesReleaseMustBeCloseBehindTheMasters(String node, String master, int exit) throws IOException {
        String check = "fail() { echo \"$*\"; exit 1; }; source \"$0\"; check_releases fail \"$@\"";
        assertThat(Program.run(
                                "bash",
                                "-c",
                                check,
                                Fixtures.PROJECT + "/plugins/slurm/helpers/releases.sh",
                                node,
                                master)
                        .exit())
                .isEqualTo(exit);
    }
}
