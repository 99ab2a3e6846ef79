package org.scmt.cli.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.Unpacker;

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
            new Parcel(List.of(root.resolve("app"))).writeTo(tar);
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
                .hasMessageContaining("leads out");
        assertThatThrownBy(() -> unpacker.unpack(archiveOf(new TarArchiveEntry(outside + "/a", true))))
                .hasMessageContaining("leads out");
        assertThatThrownBy(() -> unpacker.unpack(archiveOf(link, new TarArchiveEntry("door/a"))))
                .hasMessageContaining("in the way");
        assertThat(outside).isEmptyDirectory();
    }

    @Test
    void twoSourcesOfOneNameAreRefused() throws IOException {
        List<Path> twins =
                List.of(Files.createDirectories(root.resolve("a/x")), Files.createDirectories(root.resolve("b/x")));
        assertThatThrownBy(() -> new Parcel(twins)).hasMessageContaining("Two sources");
    }
}
