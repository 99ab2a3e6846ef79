package org.scmt.api.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class AnyShellTest {
    @Property(seed = "21", tries = 40)
    void aWordArrivesWholeThroughALineThatCshAndFishLeaveAlone(
            @ForAll @StringLength(max = 30) @Chars({'a', ' ', '\n', '!', '\\', '\'', '"', '$', '`', '*'}) String word)
            throws IOException {
        String line = ShellWords.quote(ShellWords.forAnyShell(List.of("printf", "<%s>", word)));
        assertThat(line).doesNotContain("\n", "!", "\\");
        assertThat(Program.run("sh", "-c", line).output()).isEqualTo("<" + word + ">");
    }
}
