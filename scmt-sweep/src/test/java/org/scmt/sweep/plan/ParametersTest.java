package org.scmt.sweep.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.scmt.sweep.plan.Plans.MAIN;
import static org.scmt.sweep.plan.Plans.jobsOf;
import static org.scmt.sweep.plan.Plans.parse;
import static org.scmt.sweep.plan.Plans.valuesOf;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParametersTest {
    static final String GRID = "parameter a integer range from 1 to 2\nparameter b text select anyof \"x\" y" + MAIN;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            float range from 0 to 0.3 step 0.1;            | 0 0.1 0.2 0.3
            float range from -1 to 1                       | -1.0 0.0 1.0
            float range from 1e-7 to 2.5e-7 step 1E-7      | 0.0000001 0.0000002
            float range from 1e3 to 1e3;                   | 1000
            float range from 0 to 1 points 4;              | 0 0.333333333333333 0.666666666666667 1
            float range from 2 to 9 points 1               | 2.0
            integer range from 0 to 5 points 3             | 0 3 5
            integer range from -3 to +4 step 3             | -3 0 3
            float select anyof 1.50 +2 3e0                 | 1.50 +2 3e0
            integer select anyof 1 2 3 default 3 1;        | 3 1
            text select oneof "a" "b";                     | a
            text select oneof "a" "b" default "b";         | b
            label "a; b" integer 007 // c; d               | 007
            text default "a\\x41\\101\\"$y";               | aAA"$y
            text /* ; */ a//b                              | a//b
            """)
    void domains(String declaration, String values) {
        assertThat(String.join(" ", valuesOf(declaration))).isEqualTo(values);
    }

    @Test
    void theLastParameterVariesFastest() {
        assertThat(jobsOf(parse(GRID))).containsExactly("1/x", "1/y", "2/x", "2/y");
    }

    @Test
    void setReplacesValuesAndChecksThem() {
        assertThat(jobsOf(parse(GRID, "a=7", "b=p\\,q,"))).containsExactly("7/p,q", "7/");
        assertThatThrownBy(() -> parse(GRID, "a=1.5")).hasMessageContaining("expected an integer, but found '1.5'");
        assertThatThrownBy(() -> parse(GRID, "c=1")).hasMessageContaining("no parameter 'c'. It has a, b.");
    }

    @Test
    void filesAndLinesComeFromThePlansDirectory(@TempDir Path directory) throws IOException {
        for (String name : List.of("b.in", "a.in", ".hidden.in", "{c}.x")) {
            Files.createFile(directory.resolve(name));
        }
        Files.createDirectory(directory.resolve("folder.in"));
        Files.writeString(directory.resolve("list"), "\ufeffNew York\r\n\r\nOslo");
        assertThat(jobsOf(parse(directory, "parameter f files select anyof \"{c}.*\" \"*.in\"" + MAIN)))
                .containsExactly("{c}.x", "a.in", "b.in");
        assertThat(jobsOf(parse(directory, "parameter t fromfile list;" + MAIN)))
                .containsExactly("New York", "Oslo");
    }

    @Test
    void aMillionJobsAreTheMost() {
        assertThat(parse("parameter x integer range from 1 to 1000000" + MAIN)
                        .jobs()
                        .valuesOf(1_000_000))
                .containsExactly("1000000");
        assertThatThrownBy(() -> valuesOf("integer range from 0 to 1000000")).hasMessageContaining("1000001 jobs");
        assertThatThrownBy(() -> valuesOf("float range from 0 to 1e300 step 1e-300"))
                .hasMessageContaining("about 1.00E+600 jobs");
    }

    @Property(seed = "1", tries = 100)
    void aRangeEndsOnItsLastStep(
            @ForAll @IntRange(min = -999, max = 999) int start,
            @ForAll @IntRange(min = 1, max = 999) int stride,
            @ForAll @IntRange(max = 50) int steps) {
        BigDecimal end = BigDecimal.valueOf(start + (long) steps * stride, 2);
        List<String> values = valuesOf("float range from " + start + "e-2 to " + end + " step " + stride + "e-2");
        assertThat(values).hasSize(steps + 1).allMatch(value -> value.matches("-?[0-9]+\\.(0|[0-9]*[1-9])"));
        assertThat(new BigDecimal(values.get(steps))).isEqualByComparingTo(end);
    }

    @Property(seed = "2", tries = 50)
    void drawsStayBelowTheEndAndDoNotChange(@ForAll @IntRange(min = -5, max = 5) int from, @ForAll boolean whole) {
        Plan plan = parse("parameter x %s random from %d to %d points 200%s"
                .formatted(whole ? "integer" : "float", from, from + 2, MAIN));
        assertThat(jobsOf(plan)).hasSize(200).isEqualTo(jobsOf(plan));
        assertThat(jobsOf(plan).stream().map(value -> Math.floor(Double.parseDouble(value))))
                .containsOnly(from + 0.0, from + 1.0);
    }
}
