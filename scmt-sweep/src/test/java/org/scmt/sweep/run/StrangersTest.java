package org.scmt.sweep.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the driver makes of callers that are not its own workers. */
class StrangersTest extends RigTest {
    static final String PLAN = "task main\ncopy result root:in/box\nendtask";

    Socket call(String words) throws IOException {
        Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), rig.latest().port());
        socket.getOutputStream().write(words.replace('|', '\0').getBytes(UTF_8));
        return socket;
    }

    @Test
    void aWrongSecretHearsNothing() throws Exception {
        rig.begin(PLAN);
        try (Socket socket = call("0".repeat(rig.latest().secret().length()) + "|")) {
            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        }
    }

    @ParameterizedTest
    @CsvSource({"./result/../../escaped,true", "./result/../escaped,false", "./link/escaped,true"})
    void nothingIsWrittenOutsideTheDestination(String name, boolean intoDirectory) throws Exception {
        Files.createDirectories(rig.file(intoDirectory ? "in/box" : "in"));
        rig.handMade.add(7L);
        rig.begin(PLAN);
        try (Socket socket = call(rig.latest().secret() + "|n1|Linux|1|arm|0|7|0||0||0|1|")) {
            TarArchiveOutputStream tar = new TarArchiveOutputStream(socket.getOutputStream());
            TarArchiveEntry link = new TarArchiveEntry("./link", TarConstants.LF_SYMLINK);
            link.setLinkName("..");
            for (TarArchiveEntry entry : List.of(link, new TarArchiveEntry(name))) {
                tar.putArchiveEntry(entry);
                tar.closeArchiveEntry();
            }
            tar.finish();
            // The archive's verdict, and a refusal for the request to salvage.
            socket.getOutputStream().write("0||1||".replace('|', '\0').getBytes(UTF_8));
            rig.end();
        }
        assertThat(rig.file("in/escaped")).doesNotExist();
    }
}
