package org.scmt.daemon.operations.apply;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.master.reconciler.DoctorSteps;
import org.scmt.daemon.master.reconciler.ReadOnlySteps;

/** The real steps of plugins/declared. All nodes share one file system here, so each test gives a path to one node. */
class DeclaredFilesTest extends AppliedCluster {
    String entry(String name, String more) {
        return "  - {path: '" + root.resolve(name) + "', owner: " + System.getProperty("user.name") + ", " + more
                + "}\n";
    }

    List<String> mend() throws IOException {
        List<String> lines = new ArrayList<>();
        findings.mend(findings.tell(line -> lines.add(line.text().replace(root.toString(), ""))));
        settle();
        return lines;
    }

    @Test
    void driftIsFoundAndMended() throws IOException {
        join(1);
        apply("files:\n" + entry("new/a $(b) *", "template: 'I am {{SCMT_NODE_NAME}}', mode: 640")
                + entry("c", "content: '{{kept}}'") + entry("d", "content: ''"));
        settle();
        assertThat(mend()).isEmpty();

        Files.writeString(root.resolve("new/a $(b) *"), "edited");
        Files.setPosixFilePermissions(root.resolve("c"), PosixFilePermissions.fromString("rwxrwxrwx"));
        Files.delete(root.resolve("d"));

        assertThat(mend())
                .containsExactlyInAnyOrder(
                        "node-1: file /new/a $(b) * has other content",
                        "node-1: file /c has another mode or owner",
                        "node-1: file /d is missing");
        assertThat(mend()).isEmpty();
        assertThat(Files.readString(root.resolve("new/a $(b) *"))).isEqualTo("I am node-1\n");
        assertThat(Files.readString(root.resolve("c"))).isEqualTo("{{kept}}");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(root.resolve("new/a $(b) *"))))
                .isEqualTo("rw-r-----");
    }

    @Test
    void removingPutsBackWhatWasThereAndLeavesWhatSomeoneHasEdited() throws IOException {
        join(1);
        Files.writeString(root.resolve("old"), "original");
        Files.createSymbolicLink(root.resolve("link"), Fixtures.write(root.resolve("target"), "untouched"));
        apply("files:\n"
                + Stream.of("old", "link", "new", "edited")
                        .map(name -> entry(name, "content: ours"))
                        .collect(joining()));
        settle();
        assertThat(root.resolve("link")).hasContent("ours");
        Files.writeString(root.resolve("edited"), "theirs");

        apply("files: []", true);
        settle();

        assertThat(root.resolve("old")).hasContent("original");
        assertThat(root.resolve("link")).isSymbolicLink().hasContent("untouched");
        assertThat(root.resolve("new")).doesNotExist();
        assertThat(root.resolve("edited")).hasContent("theirs");
    }

    @Test
    void aBadChangeIsHeldAfterTwoNodesOfItsScopeAndOtherNodesGetNoContent() throws IOException {
        List.of(1, 2, 3, 4).forEach(this::join);
        String first = "files:\n" + entry("fine", "content: x, on: node-4");
        apply(first);
        settle();

        apply(first + entry("etc", "content: swordfish, on: 'node-[1-3]'"));
        settle();

        assertThat(reconciler.status().held()).hasSize(1);
        assertThat(reconciler.status().tasks().stream().filter(task -> task.failure() != null))
                .hasSize(2);
        assertThat(Fixtures.run(
                                Map.of(),
                                "grep",
                                "-rq",
                                "swordfish",
                                root.resolve("node-1").toString())
                        .exit())
                .isZero();
        assertThat(Fixtures.run(
                                Map.of(),
                                "grep",
                                "-rq",
                                "swordfish",
                                root.resolve("node-4").toString())
                        .exit())
                .isOne();
    }

    @Test
    void aLinkToAFolderIsNotReplacedEvenIfEachNodeHasItsOwnVersion() throws IOException {
        List.of(1, 2, 3).forEach(this::join);
        Files.createSymbolicLink(root.resolve("bin"), root.resolve("etc"));
        apply("files:\n" + entry("bin", "content: x")
                + IntStream.of(1, 2, 3)
                        .mapToObj(id -> entry("own" + id, "content: x, on: node-" + id))
                        .collect(joining()));
        settle();

        assertThat(root.resolve("bin")).isSymbolicLink();
        assertThat(reconciler.status().tasks().stream().filter(task -> task.failure() != null))
                .hasSize(2);
    }

    @Test
    void aNodeThatLeavesTheScopeKeepsNoCopyAndGetsItsOriginalBack() throws IOException {
        join(1);
        Files.writeString(root.resolve("secret"), "original");
        apply("files:\n" + entry("secret", "template: 'swordfish {{ SCMT_NODE_ID }}'"));
        settle();
        assertThat(root.resolve("secret")).hasContent("swordfish 1");
        assertThat(new DoctorSteps(new ReadOnlySteps(shells)).findings(reconciler.state(), host -> true))
                .isEmpty();
        Files.delete(root.resolve("secret"));

        apply("files: []", true);
        settle();

        assertThat(root.resolve("secret")).hasContent("original");
        assertThat(Fixtures.run(
                                Map.of(),
                                "grep",
                                "-rl",
                                "swordfish",
                                root.resolve("node-1").toString())
                        .output())
                .isEmpty();
    }
}
