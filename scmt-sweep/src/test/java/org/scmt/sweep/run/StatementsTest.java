package org.scmt.sweep.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scmt.api.batch.SweepCalls;

class StatementsTest extends RigTest {
    @Test
    void aClassicPlanStagesSubstitutesAndRunsOnBothSides() throws Exception {
        Files.writeString(rig.file("a.tmpl"), "$n ${tag}s $other\n");
        Files.writeString(rig.file("b.tmpl"), "");
        rig.begin("""
                parameter n integer range from 1 to 40;
                parameter tag text default "oak";
                task rootstart
                    root:execute mkdir $tag
                endtask
                task nodestart
                    copy *.tmpl node:.
                    node:execute echo $tag $OS | tee -a "$ROOT/started"
                endtask
                task main
                    substitute a.tmpl filled
                    execute echo $(ls) $ENFJOBNAME; cat filled; rm b.tmpl
                    copy node:stdout $tag/`expr $n + 100`
                    root:execute test -s $tag/$(($n + 100))
                endtask
                task rootfinish
                    root:execute ls $tag | wc -l > count
                endtask
                """);
        for (String node : List.of("n1", "n1", "n1")) {
            rig.worker(node);
        }
        assertThat(rig.end().state()).isEqualTo("done");
        assertThat(rig.file("oak/140")).hasContent("a.tmpl b.tmpl filled stderr stdout 40\n40 oaks $other");
        assertThat(rig.file("started")).hasContent("oak Linux");
        assertThat(rig.file("count")).hasContent("40");
        assertThat(rig.folder.results())
                .content()
                .startsWith("job,n,tag,status,node,duration\r\n1,1,oak,done,n1,")
                .hasLineCount(41);
    }

    @Test
    void aNewPlanExecutesAndRedirects() throws Exception {
        SweepCalls.Report end = rig.run("""
                parameter v text "a  *;b"
                task nodestart
                    exec touch left
                endtask
                task main
                    exec echo lost
                    redirect stdout to "o u t"
                    redirect stderr append to "o u t"
                    exec printf "<%s>\\n" $v
                    lpexec sh name -c "echo \\$0 \\$NIMROD_JOBINDEX \\"\\$NIMROD_VAR_v\\" >&2"
                    shexec "ls; echo '$v'"
                    redirect stdout off
                    redirect stderr off
                    exec echo lost
                    onerror ignore
                    lexec touch touch "o u t/searched"
                    onerror fail
                    copy "o u t" moved
                    copy moved root:out$jobindex
                endtask
                """);
        assertThat(end.done()).isOne();
        assertThat(rig.file("out1")).hasContent("<a  *;b>\nname 1 a  *;b\no u t\na  *;b");
    }

    @Test
    void treesTravelBothWaysWithTheirBytesAndModes() throws Exception {
        byte[] noise = new byte[700_001];
        new Random(1).nextBytes(noise);
        String name = "tree/sub/-" + "x".repeat(120) + " \\n";
        Files.createDirectories(rig.file("tree/sub/empty"));
        Files.write(rig.file(name), noise);
        Files.setPosixFilePermissions(rig.file(name), PosixFilePermissions.fromString("rwxr-x---"));
        SweepCalls.Report end = rig.run("""
                parameter n integer default 1;
                task main
                    copy tree node:renamed
                    copy tree/ node:made/
                    copy node:renamed back
                    copy node:made/* new/place/
                    copy node:made/tree/. back
                endtask
                """);
        assertThat(end.done()).isOne();
        for (String copy : List.of(name.replace("tree", "back"), "new/place/" + name)) {
            assertThat(rig.file(copy)).hasBinaryContent(noise);
            assertThat(Files.getPosixFilePermissions(rig.file(copy)))
                    .isEqualTo(PosixFilePermissions.fromString("rwxr-x---"));
            assertThat(rig.file(copy).resolveSibling("empty")).isDirectory();
        }
    }

    @Test
    void aValueInAPathIsNoPattern() throws Exception {
        for (String name : List.of("[a]*\\.1", "a.1", "ab.1")) {
            Files.createFile(rig.file(name));
        }
        rig.run("""
                parameter v text default "[a]*\\\\";
                task main
                    copy $v.? node:.
                    execute rm stdout stderr; ls > "$ROOT/sent"; touch a.1 ab.1
                    copy node:$v.? back/
                endtask
                """);
        assertThat(rig.file("sent")).hasContent("[a]*\\.1");
        assertThat(rig.file("back").toFile().list()).containsExactly("[a]*\\.1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            copy none node:.          | root has no none
            copy node:none* .         | the node has no none*
            copy in* node:file        | 2 files match
            copy node:in* file        | 2 files match
            copy in1 node:no/where    | No such file
            copy node:in1 no/where    | there is no
            root:execute echo oh; false | oh
            """)
    void aStatementThatFailsSaysWhyAndLeavesTheWorkerFit(String statement, String why) throws Exception {
        Files.write(rig.file("in1"), new byte[50_000]);
        Files.createFile(rig.file("in2"));
        rig.run("parameter n integer select anyof 1 2;\ntask main\ncopy in? node:.\n" + statement + "\nendtask");
        assertThat(rig.file("sweep/failed/2/scmt-failure.txt")).content().contains("line 4", statement, why);
        assertThat(rig.file("sweep/failed/2/in1")).hasSize(50_000);
    }

    @Test
    void noNameOfAParameterUpsetsTheWorker() throws Exception {
        String parameters = Stream.of("PATH", "IFS", "UID", "LD_PRELOAD", "slot", "stdout", "request", "pair")
                .map(name -> "parameter " + name + " text select anyof \"x\";\n")
                .collect(Collectors.joining());
        rig.run(parameters + """
                task main
                    execute /usr/bin/env > env; /bin/ls -l /proc/self/fd/ >> env
                    copy node:env .
                endtask
                """);
        assertThat(Files.readAllLines(rig.file("env"))).contains("PATH=x", "UID=x", "slot=x", "request=x", "pair=x");
        assertThat(rig.file("env"))
                .content()
                .contains("0 -> /dev/null")
                .doesNotContain("socket:", rig.latest().secret());
    }
}
