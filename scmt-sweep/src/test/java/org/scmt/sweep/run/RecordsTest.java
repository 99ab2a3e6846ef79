package org.scmt.sweep.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.sweep.plan.Task;

class RecordsTest {
    @Test
    void theJournalForgetsATornLineAndGoesOn(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("journal"), "1 failed n 5\n1 done n 7\nrootfinish\n2 done n 1");
        try (Journal journal = new Journal(file, 3)) {
            assertThat(journal.hasPassed(Task.ROOTFINISH)).isTrue();
            journal.add(3, new Journal.Entry(true, "m", 9));
        }
        try (Journal journal = new Journal(file, 3)) {
            assertThat(journal.passedJobs().stream()).containsExactly(1, 3);
            assertThat(journal.entryOf(1)).contains(new Journal.Entry(true, "n", 7));
            assertThat(journal.hasPassed(Task.ROOTFINISH)).isFalse();
        }
    }

    @Test
    void cellsAreQuotedAndDefused() {
        assertThat(Stream.of("-1.5e3", "+2", "=1+1", "-a", "@x", " =1", "a,\"b\"")
                        .map(ResultsCsv::cell))
                .containsExactly("-1.5e3", "+2", "'=1+1", "'-a", "'@x", "' =1", "\"a,\"\"b\"\"\"");
    }

    @Test
    void substitutionFillsKnownNamesOnceAndKeepsEveryOtherByte() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        byte[] template = "\377\0$a ${a}x $ax $$b ${a $b".getBytes(ISO_8859_1);
        Substitution.fill(new ByteArrayInputStream(template), out, Map.of("a", "$b", "b", "2"));
        assertThat(out.toString(ISO_8859_1)).isEqualTo("\377\0$b $bx $ax $2 ${a 2");
    }
}
