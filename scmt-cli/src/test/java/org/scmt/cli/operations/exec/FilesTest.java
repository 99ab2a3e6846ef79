package org.scmt.cli.operations.exec;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.base.FileNames;
import org.scmt.api.base.Program;
import org.scmt.api.base.Unpacker;

/** Packing and unpacking, with no node in between. */
class FilesTest {
    @TempDir
    Path root;

    Path archiveOf(TarArchiveEntry... entries) throws IOException {
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(Files.newOutputStream(root.resolve("tar")))) {
            for (TarArchiveEntry entry : entries) {
                tar.putArchiveEntry(entry);
                tar.closeArchiveEntry();
            }
        }
        return root.resolve("tar");
    }

    @Test
    void aTreeKeepsItsModesAndLinksButNotSetUserId() throws IOException {
        Path program = Files.writeString(
                Files.createDirectories(root.resolve("app/" + "b".repeat(120))).resolve("run"), "hello");
        Files.setAttribute(program, "unix:mode", 04750);
        Files.createSymbolicLink(root.resolve("app/link"), Path.of("nowhere"));
        try (OutputStream tar = Files.newOutputStream(root.resolve("tar"))) {
            new UploadArchive(List.of(root.resolve("app"))).writeTo(tar);
        }

        assertThat(new Unpacker(root.resolve("node")).unpack(root.resolve("tar")))
                .isEqualTo(2);
        Path copy = root.resolve("node").resolve(root.relativize(program));
        assertThat(copy).hasContent("hello");
        assertThat((Integer) Files.getAttribute(copy, "unix:mode") & 07777).isEqualTo(0750);
        assertThat(Files.readSymbolicLink(root.resolve("node/app/link"))).hasToString("nowhere");
    }

    @Test
    void aNodeCannotWriteOutsideItsFolder() throws IOException {
        Path outside = Files.createDirectory(root.resolve("outside"));
        TarArchiveEntry link = new TarArchiveEntry("door", TarConstants.LF_SYMLINK);
        link.setLinkName(outside.toString());
        Unpacker unpacker = new Unpacker(root.resolve("node"));

        assertThatThrownBy(() -> unpacker.unpack(archiveOf(new TarArchiveEntry("../outside/a"))))
                .hasMessageContaining("points outside");
        assertThatThrownBy(() -> unpacker.unpack(archiveOf(new TarArchiveEntry(outside + "/a", true))))
                .hasMessageContaining("points outside");
        assertThatThrownBy(() -> unpacker.unpack(archiveOf(link, new TarArchiveEntry("door/a"))))
                .hasMessageContaining("in the way");
        assertThat(outside).isEmptyDirectory();
    }

    @Test
    void twoSourcesOfOneNameAreRefused() throws IOException {
        List<Path> twins =
                List.of(Files.createDirectories(root.resolve("a/x")), Files.createDirectories(root.resolve("b/x")));
        assertThatThrownBy(() -> new UploadArchive(twins)).hasMessageContaining("Two sources");
    }

    @Test
    void namesAndLinksThatAreNotUtf8KeepTheirBytes() throws IOException {
        Path folder = Files.createDirectory(root.resolve(FileNames.fromRaw("\344" + "x".repeat(120))));
        Files.writeString(folder.resolve(FileNames.fromRaw("m\344rz")), "one");
        Files.writeString(folder.resolve(FileNames.fromRaw("m\366rz")), "two");
        Files.createSymbolicLink(folder.resolve("link"), FileNames.fromRaw("./m\366rz"));
        try (OutputStream tar = Files.newOutputStream(root.resolve("tar"))) {
            new UploadArchive(List.of(folder)).writeTo(tar);
        }

        assertThat(new Unpacker(root.resolve("node")).unpack(root.resolve("tar")))
                .isEqualTo(3);

        assertThat(Program.run(
                                "bash",
                                "-c",
                                "cd \"$0\"/node/$'\\344'x*; cat $'m\\344rz' link; readlink link | od -An -c",
                                root.toString())
                        .output()
                        .replace(" ", ""))
                .isEqualTo("onetwo./m366rz\\n");
    }

    @Test
    void anyBytesMakeAPathAndComeBack() throws IOException {
        Random random = new Random(22);
        for (int round = 0; round < 2000; round++) {
            String name = random.ints(1 + random.nextInt(12), 1, 256)
                    .mapToObj(Character::toString)
                    .collect(joining())
                    .replaceAll("/+", "/")
                    .replaceAll("(?s)(?<=.)/\\z", "");
            assertThat(FileNames.raw(FileNames.fromRaw(name))).isEqualTo(name);
        }
        for (String name : List.of("/", "/tmp", "tmp", ".", "../a", "a+b %41")) {
            assertThat(FileNames.raw(FileNames.fromRaw(name))).isEqualTo(name);
        }
    }
}
