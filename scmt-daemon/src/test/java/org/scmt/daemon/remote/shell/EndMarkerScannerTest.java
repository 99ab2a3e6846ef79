package org.scmt.daemon.remote.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class EndMarkerScannerTest {
    @Property(seed = "7", tries = 1000)
    void theEndIsFoundHoweverTheStreamIsCut(
            @ForAll
                    @net.jqwik.api.constraints.Chars({'\0', 'm', 'k', '0'})
                    @net.jqwik.api.constraints.StringLength(max = 30)
                    String output,
            @ForAll @IntRange(min = 1, max = 12) int size) {
        byte[] stream = (output + "\0mkmk!042").getBytes(UTF_8);
        EndMarkerScanner endMarkerScanner = new EndMarkerScanner("mkmk!");
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        for (int at = 0; at < stream.length; at += size) {
            assertThat(endMarkerScanner.exit()).isEmpty();
            kept.writeBytes(endMarkerScanner.strip(Arrays.copyOfRange(stream, at, Math.min(stream.length, at + size))));
        }
        assertThat(kept.toString(UTF_8)).isEqualTo(output);
        assertThat(endMarkerScanner.exit()).hasValue(42);
    }
}
