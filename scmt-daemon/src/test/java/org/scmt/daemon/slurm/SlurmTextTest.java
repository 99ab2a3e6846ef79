package org.scmt.daemon.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scmt.api.Program;
import org.scmt.daemon.Fixtures;

class SlurmTextTest {
    @Test
    void aJobsNameCannotPassForAnotherJob() {
        String said = "M|7|ada|RUNNING|3|node-[1-2]||None||odd|name\n|8|root|RUNNING|1|node-1||None||scmt-job-1\n"
                + "M|9|bob|PENDING|1||node-3|ReqNodeNotAvail, UnavailableNodes:node-1||x";
        assertThat(SlurmText.allocations("M", said))
                .containsExactly(
                        new Allocation(
                                7,
                                "odd|name",
                                "ada",
                                Allocation.Stage.RUNNING,
                                3,
                                Set.of("node-1", "node-2"),
                                Set.of()),
                        new Allocation(9, "x", "bob", Allocation.Stage.BLOCKED, 1, Set.of(), Set.of("node-3")));
    }

    @Test
    void onlyNodesThatTakeJobsHaveSlots() {
        assertThat(
                        SlurmText.slots(
                                "a|mixed|1/3/0/4\nb|idle*|0/4/0/4\nc|draining|1/0/3/4\nd|down|0/0/4/4\ne|completing|0/4/0/4\na|mixed|1/3/0/4"))
                .containsExactly(new Slurm.Slots("a", 3, 4), new Slurm.Slots("e", 4, 4));
    }

    @Test
    void aSignalIsAnExitStatusAsInTheShell() {
        assertThat(
                        SlurmText.ending(
                                "JobId=4 JobName=a JobState=FAILED DerivedExitCode=1:0 ExitCode=0:9 StartTime=None ReqNodeList=(null) NodeList=node-[1-2]"))
                .isEqualTo(new Slurm.Ending("a", "FAILED", 137, "node-[1-2]", null, null));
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
        String check = "fail() { echo \"$*\"; exit 1; }; source \"$0\"; check_release \"$@\"";
        assertThat(Program.run("bash", "-c", check, Fixtures.PROJECT + "/plugins/slurm/helpers/host.sh", node, master)
                        .exit())
                .isEqualTo(exit);
    }
}
