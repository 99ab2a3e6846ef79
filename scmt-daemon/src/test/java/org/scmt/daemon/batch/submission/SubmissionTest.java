package org.scmt.daemon.batch.submission;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assumptions.assumeThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.scmt.api.batch.JobCalls;
import org.scmt.api.batch.SweepCalls;
import org.scmt.daemon.batch.jobs.JobOptions;
import org.scmt.daemon.batch.jobs.JobQueue;
import org.scmt.daemon.batch.slurm.ResourceRequest;
import org.scmt.daemon.master.users.Account;
import org.scmt.invoked.Refusal;
import org.scmt.invoked.Request;
import org.scmt.invoked.server.Packets;

class SubmissionTest {
    static final JobQueue QUEUE = JobQueue.fresh("default");

    static SubmitOptions wishes(String lines, Map<String, Object> flags) {
        Map<String, Object> arguments = new HashMap<>(flags);
        arguments.put("words", List.of("x"));
        return new SubmitOptions(
                Packets.arguments(new Request(1, "", "submit", arguments), JobCalls.Submit.class),
                SbatchLines.parse(lines, "job.sh"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#!/bin/bash\n#SBATCH --ntasks=6\n#SBATCH --job-name='a b'\n#SBATCH --mem=1G\nsrun x\n#SBATCH -n 9",
                "\ufeff#!/bin/bash\r\n\r\n  # six\r\n#SBATCH -n6 -J \"a b\" # -n 7\r\n#SBATCH\t--mem 1024\r\n",
                "#SBATCH -n 2\n##SBATCH -n 3\n#SBATCH -n 6 --job-name a\\ b\n #SBATCH -n 4\n#SBATCH --mem=1g"
            })
    void linesMeanTheSameHoweverTheyAreWritten(String script) {
        SubmitOptions submitOptions = wishes(script, Map.of());
        assertThat(submitOptions.options(QUEUE, 0).resources())
                .isEqualTo(ResourceRequest.ofTasks(6).with(new ResourceRequest.Memory(1024, 0)));
        assertThat(submitOptions.description()).isEqualTo("a b");
    }

    @Test
    void aScriptIsFoundHoweverTheCommandNamesIt(@TempDir Path folder) throws IOException {
        assumeThat(System.getProperty("user.name"))
                .as("only root can read a file as a user")
                .isEqualTo("root");
        Account user = Account.named("root").orElseThrow();
        Path script = Files.writeString(folder.resolve("my job.sh"), "#!/bin/bash\n#SBATCH -n 6\n");
        for (List<String> words :
                List.of(List.of("./my job.sh", "7"), List.of("'./my job.sh' 7 | sort"), List.of("bash", "my job.sh"))) {
            JobScript found = JobScript.of(words, folder, user).orElseThrow();
            assertThat(found.sbatchOptions()).containsEntry(SbatchOption.NTASKS, "6");
            assertThat(String.join(" ", found.namedInFull(words))).contains(script.toString());
        }
        assertThat(JobScript.of(List.of("cat", "./my job.sh"), folder, user)).isEmpty();
        Files.writeString(script, "#!/bin/bash\r\ntrue\r\n");
        assertThatThrownBy(() -> JobScript.of(List.of("./my job.sh", "7"), folder, user))
                .hasMessageContaining("Windows line ends");
    }

    @Test
    void flagsWin() {
        String script = "#SBATCH -N 3 --ntasks-per-node=2 -t 10 --mem-per-cpu=50 -p class -C left";
        assertThat(wishes(script, Map.of()).options(QUEUE, 0).resources().inWords())
                .isEqualTo("6 cores on 3 nodes");
        SubmitOptions submitOptions =
                wishes(script, Map.of("tasks", 2, "time", "5s", "mem", "9", "queue", "other", "on", "@right"));
        JobOptions options = submitOptions.options(QUEUE, 0);
        assertThat(options.resources())
                .isEqualTo(new ResourceRequest(
                        2,
                        1,
                        new ResourceRequest.Spread(2, 2, 2, false),
                        new ResourceRequest.Memory(9, 0),
                        ResourceRequest.Where.ANY));
        assertThat(options.seconds()).isEqualTo(5);
        assertThat(submitOptions.queue()).isEqualTo("other");
    }

    @Test
    void everyLineThatCannotBeHonouredIsNamed() {
        assertThatThrownBy(() -> SbatchLines.parse(
                        "#SBATCH --gres=gpu:1\n#SBATCH -a 1-9\n#SBATCH -n\n#SBATCH -J 'x\n#SBATCH --exclusive=user",
                        "job.sh"))
                .hasMessageContainingAll(
                        "job.sh:1: scmt submit does not support '--gres'",
                        ":2: scmt submit does not support '-a'. Use scmt sweep",
                        ":3: -n needs a value",
                        ":4: Its quotes",
                        ":5: --exclusive");
    }

    @Property(seed = "8", tries = 2000)
    void anyLineGivesASoundJobOrARefusal(@ForAll long seed) {
        List<String> pieces = List.of(
                "-n",
                "-N",
                "-c",
                "-t",
                "-w",
                "--mem",
                "--exclusive",
                "=",
                " ",
                " ",
                "0",
                "3",
                "2-4",
                "99999999999",
                "'",
                "\\",
                "#",
                "[",
                ":",
                "-");
        String line =
                new Random(seed).ints(5, 0, pieces.size()).mapToObj(pieces::get).collect(joining("", "#SBATCH ", ""));
        try {
            ResourceRequest resources = wishes(line, Map.of()).options(QUEUE, 0).resources();
            assertThat(resources.cores())
                    .isPositive()
                    .isGreaterThanOrEqualTo(resources.spread().maxNodes());
        } catch (Refusal refusal) {
            assertThat(refusal.code()).isEqualTo(Refusal.badInput("").code());
        }
    }

    @Test
    void aDraftBecomesAnOrdinaryPlanWhoseValuesStayText() {
        assertThat(PlanDraft.text(new SweepCalls.Draft(
                        "w",
                        List.of("n=1..4", "x = 0 to 1 step 0.5", "wing=delta, \"; x\\"),
                        "./run $n",
                        null,
                        null,
                        false)))
                .isEqualTo("""
                        parameter n integer range from 1 to 4;
                        parameter x float range from 0 to 1 step 0.5;
                        parameter wing text select anyof "delta" "\\"; x\\\\";

                        task main
                            node:execute cd && ./run $n
                            copy node:stdout w/$jobname/
                        endtask""");
        assertThatThrownBy(
                        () -> PlanDraft.text(new SweepCalls.Draft("../w", List.of("n=1"), "true", null, null, false)))
                .hasMessageContaining("Name the sweep");
        assertThatThrownBy(() -> PlanDraft.text(
                        new SweepCalls.Draft("w", List.of("n=1"), "a\nroot:execute b", null, null, false)))
                .hasMessageContaining("one line");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#!/bin/sh\r\ntrue\r\n",
                "#!/usr/bin/env python3\r\npass\r\n",
                "cd work\r\nls\r\n",
                "\ufeff#!/bin/sh\ntrue\n",
                "#!/bin/sh\r\n"
            })
    void aScriptFromWindowsIsRefusedWithItsCause(String script) {
        assertThatThrownBy(() -> JobScript.requireUnixText(script, "./job"))
                .hasMessageMatching(".*(Windows line ends|byte order mark).*sed.*");
        JobScript.requireUnixText(script.replace("\r", "").replace("\ufeff", "") + "printf 'a\r\n'", "./job");
        JobScript.requireUnixText("\177ELF\0" + script, "./job");
    }
}
