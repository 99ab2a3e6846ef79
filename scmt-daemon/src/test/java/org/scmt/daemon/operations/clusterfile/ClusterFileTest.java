package org.scmt.daemon.operations.clusterfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.config.ConfigErrors;

class ClusterFileTest {
    static final List<String> PIECES = List.of(
            "a", " ", "\n", "\t", "\r", "#", ": ", "- ", "@", "*", "&", "!", "{{X}}", "[", "'", "\"", "\\", "no",
            "0644", "null", "~", "1", "é", "\u00a0", "\u0085", "\u2028", "\u001b", "\ufeff", "😀", "---", "|", ">", "%",
            ",");

    static String anyText(Random random) {
        return random.ints(random.nextInt(6), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(joining());
    }

    @Property(tries = 2000, seed = "1")
    void anyTextIsReadAsItWasWritten(@ForAll long seed) {
        String text = anyText(new Random(seed));
        ClusterFile.FileEntry entry =
                new ClusterFile.FileEntry(ClusterFile.scalar("/a"), null, null, null, null, Value.of(text), null);
        String yaml = ClusterFileWriter.write(
                new ClusterFile(null, null, null, null, null, List.of(entry, entry), List.of(), null, null, null));

        ConfigErrors errors = new ConfigErrors();
        ClusterFile read = new ClusterFileReader(errors).read("f", yaml.getBytes(UTF_8));

        assertThat(errors.all()).as(yaml).isEmpty();
        assertThat(read.files())
                .as(yaml)
                .map(file -> ((Value.Literal) file.content()).text().text())
                .containsExactly(text, text);
    }

    @Property(tries = 1000, seed = "2")
    void aDamagedFileGivesAFileOrFaultsWithTheirPlace(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        StringBuilder text =
                new StringBuilder(Files.readString(Fixtures.PROJECT.resolve("examples/clusters/class.yaml")));
        for (int edit = 0; edit < 3; edit++) {
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(8), anyText(random));
        }
        ConfigErrors errors = new ConfigErrors();

        ClusterFile file =
                new ClusterFileReader(errors).read("f", text.toString().getBytes(UTF_8));

        assertThat(errors.all()).allMatch(fault -> fault.matches("(?s)f(:[0-9]+)?: .+"));
        assertThat(file.equals(ClusterFile.EMPTY) && errors.isEmpty()).isFalse();
    }

    @Test
    void aFileOfCountlessValuesIsRefusedBeforeItIsParsed() {
        ConfigErrors errors = new ConfigErrors();
        new ClusterFileReader(errors).read("f", ("packages: [" + "a,".repeat(500_000) + "]").getBytes(UTF_8));
        assertThat(errors.all()).singleElement().asString().contains("more than 60000");
    }
}
