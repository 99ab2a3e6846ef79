package org.scmt.daemon.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TrailerTest {
    @Property(seed = "7", tries = 1000)
    void theEndIsFoundHoweverTheStreamIsCut(
            @ForAll
                    @net.jqwik.api.constraints.Chars({'\0', 'm', 'k', '0'})
                    @net.jqwik.api.constraints.StringLength(max = 30)
                    String output,
            @ForAll @IntRange(min = 1, max = 12) int size) {
        byte[] stream = (output + "\0mkmk!042").getBytes(UTF_8);
        Trailer trailer = new Trailer("mkmk!");
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        for (int at = 0; at < stream.length; at += size) {
            assertThat(trailer.exit()).isEmpty();
            kept.writeBytes(trailer.strip(Arrays.copyOfRange(stream, at, Math.min(stream.length, at + size))));
        }
        assertThat(kept.toString(UTF_8)).isEqualTo(output);
        assertThat(trailer.exit()).hasValue(42);
    }
}
