package org.scmt.sweep.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.scmt.api.batch.SweepCalls;

class DriverTest extends RigTest {
    static final String THREE = "parameter n integer range from 1 to 3;\n";
    static final String EMPTY = THREE + "task main\nexecute true\nendtask\n";

    @Test
    void resumeRunsOnlyWhatFailedWithTheSameValues() throws Exception {
        SweepCalls.Report first = rig.run("""
                parameter r float random from 0 to 1 points 3;
                task rootstart
                    execute echo rootstart >> log
                endtask
                task nodestart
                    execute echo nodestart >> "$ROOT/log"
                endtask
                task main
                    root:execute echo $r >> log
                    execute echo said; [ $jobname != 2 ] || [ -e "$ROOT/mended" ] || exit 7
                endtask
                task rootfinish
                    execute echo rootfinish >> log
                endtask
                """);
        assertThat(List.of(first.state(), first.done(), first.failed())).isEqualTo(List.of("failed", 2, 1));
        assertThat(rig.file("sweep/failed/2/stdout")).hasContent("said");
        assertThat(rig.file("sweep/failed/2/scmt-failure.txt")).content().contains("line 10 failed with status 7");

        Files.createFile(rig.file("mended"));
        rig.resume();
        rig.worker("n1");
        assertThat(rig.end().state()).isEqualTo("done");
        List<String> log = Files.readAllLines(rig.file("log"));
        assertThat(log.subList(5, log.size())).containsExactly("rootfinish", log.get(3), "rootfinish");
        assertThat(rig.folder.failed()).isEmptyDirectory();
    }

    @Test
    void outputThatWasNotRedirectedIsKeptOfAJobThatFails() throws Exception {
        rig.run("parameter n integer range from 1 to 2\ntask main\nexec echo $n\nlexec true true\nendtask");
        assertThat(rig.file("sweep/failed/2/stdout")).hasContent("2");
        assertThat(rig.file("sweep/failed/2/stderr")).content().contains("true: No such file");
        assertThat(rig.folder.firstFailure().orElseThrow())
                .startsWith("Job 1 on n1: line 4 failed with status 127: 'lexec true true'\nLast output: /")
                .endsWith("true: No such file or directory");
    }

    @Test
    void aJobThatLosesThreeWorkersFailsAndTheOthersGoOn() throws Exception {
        rig.begin(THREE + "task main\nexecute [ $n != 2 ] || { echo >> \"$ROOT/tries\"; kill -9 $PPID; }\nendtask");
        for (int worker = 0; worker < 3; worker++) {
            rig.workerToItsEnd("n1");
            int tries = worker + 1;
            int before = rig.reports.size();
            rig.awaitReport(report -> rig.reports.size() > before + 1
                    && report.running() == 0
                    && report.done() == 1
                    && report.failed() == tries / 3);
        }
        rig.worker("n1");
        assertThat(rig.end().done()).isEqualTo(2);
        assertThat(rig.file("tries")).content().hasLineCount(3);
        assertThat(rig.file("sweep/failed/2/scmt-failure.txt")).content().contains("lost 3 times");
    }

    @Test
    void aJobRunsElsewhereOnceSlurmHasGivenItsWorkerUp() throws Exception {
        rig.begin(THREE + "task main\nexecute [ $SLURMD_NODENAME != n1 ] || sleep 600\nendtask");
        Process silent = rig.worker("n1");
        rig.awaitReport(report -> report.running() == 1);
        rig.misjudged.add(silent);
        rig.awaitReport(report -> report.waiting() == 3);
        rig.worker("n2");
        assertThat(rig.end().done()).isEqualTo(3);
    }

    @Test
    void aBrokenConnectionAloneStartsNoJobAgain() throws Exception {
        rig.begin(THREE + "task main\nexecute [ $SLURMD_NODENAME != n1 ] || exec sleep 600 3>&-\nendtask");
        Process worker = rig.worker("n1");
        rig.awaitReport(report -> report.running() == 1);
        rig.away = true;
        List<ProcessHandle> job = worker.descendants().toList();
        worker.destroyForcibly().waitFor();
        job.forEach(ProcessHandle::destroyForcibly);
        rig.misjudged.add(worker);
        rig.away = false;
        rig.workerToItsEnd("n2");
        rig.awaitReport(report -> report.done() == 2);
        assertThat(rig.latest().running()).isEqualTo(1);
        rig.misjudged.clear();
        rig.awaitReport(report -> report.waiting() == 1);
    }

    @Test
    void aSweepWithNoFitNodeFailsAndSaysWhy() throws Exception {
        rig.begin(EMPTY + "task nodestart\nexecute echo broken >&2; exit 3\nendtask");
        rig.workerToItsEnd("n1");
        rig.awaitReport(report -> report.unfit().equals(List.of("n1")));
        rig.cancel();
        assertThat(rig.end().state()).isEqualTo("failed");
        assertThat(rig.latest().error()).contains("No node can run", "n1: in nodestart, line 6 failed with status 3");
        assertThat(rig.file("sweep/unfit/n1/stderr")).hasContent("broken");
    }

    @Test
    void nodestartThatKeepsKillingItsWorkerMakesTheNodeUnfit() throws Exception {
        rig.begin(EMPTY + "task nodestart\nexecute kill -9 $PPID\nendtask");
        for (int worker = 0; worker < 3; worker++) {
            rig.workerToItsEnd("n1");
        }
        rig.awaitReport(report -> report.unfit().equals(List.of("n1")));
        assertThat(rig.file("sweep/unfit/n1/scmt-failure.txt")).content().contains("lost 3 times");
    }

    @Test
    void aWorkFolderThatIsALinkIsRefused() throws Exception {
        Path elsewhere = Files.createDirectory(rig.file("elsewhere"));
        Files.createSymbolicLink(rig.file("work/scmt-sweep-1-" + Files.getAttribute(elsewhere, "unix:uid")), elsewhere);
        rig.begin(EMPTY);
        rig.workerToItsEnd("n1");
        assertThat(rig.file("sweep/unfit/n1/scmt-failure.txt")).content().contains("is a link");
        assertThat(elsewhere).isEmptyDirectory();
    }

    @Test
    void aClosedNodeGetsNoJobAndCancelEndsTheSweep() throws Exception {
        rig.begin(EMPTY);
        rig.orders = new SweepCalls.Orders(false, false, List.of("n1"), null, 0);
        int before = rig.reports.size();
        rig.awaitReport(report -> rig.reports.size() > before + 1);
        rig.workerToItsEnd("n1");
        rig.cancel();
        assertThat(rig.end().state()).isEqualTo("cancelled");
        assertThat(rig.folder.results()).content().contains("1,1,unfinished,,");
    }

    @Test
    void aContendedWorkerGivesUpItsSlot() throws Exception {
        rig.begin(THREE + "task main\nexecute sleep 3\nendtask");
        rig.orders = new SweepCalls.Orders(false, true, List.of(), null, 0);
        rig.workerToItsEnd("n1");
        rig.awaitReport(report -> report.done() == 1 && report.waiting() == 2);
    }

    @Test
    void rootstartThatFailsEndsTheSweepBeforeAnyJob() throws Exception {
        rig.begin(EMPTY + "task rootstart\nroot:execute echo no; exit 4\nendtask");
        assertThat(rig.end().error()).contains("rootstart, line 6 failed with status 4");
        assertThat(rig.reports).allMatch(report -> report.waiting() == 0);
        assertThat(rig.folder.rootLog()).hasContent("no");
    }

    @Test
    void theSweepGoesOnWhileTheDaemonIsAwayAndLeavesNoJobsDirectory() throws Exception {
        rig.begin(THREE + "task main\nexecute pwd >> \"$ROOT/places\"\nendtask");
        rig.away = true;
        rig.workerToItsEnd("n1");
        rig.away = false;
        assertThat(rig.end().done()).isEqualTo(3);
        assertThat(Files.readAllLines(rig.file("places")))
                .doesNotHaveDuplicates()
                .noneMatch(place -> Files.exists(Path.of(place)));
    }
}
