package org.scmt.sweep.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanLinterTest {
    static List<String> doubts(String dialect, String statement) {
        return PlanLinter.of(Plans.parse("parameter angle integer range from 1 to 2"
                + (dialect.equals("classic") ? ";" : "") + "\ntask main\n" + statement + "\nendtask\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            new     | copy lift.txt lift-$jobindex.txt   | root:
            new     | copy lift.txt root:same.txt        | the same place
            classic | copy node:lift.txt results/        | the same place
            classic | execute ./tunnel --angle $angel    | '$angel'
            classic | execute ./tunnel $angle ${wing}    | '$wing'
            new     | exec ./tunnel $angle > lift.txt    | redirect stdout
            """)
    void aLikelyMistakeIsNamedWithItsLine(String dialect, String statement, String words) {
        assertThat(doubts(dialect, statement))
                .singleElement()
                .asString()
                .startsWith("3: ")
                .contains(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            new     | copy lift.txt root:lift-$jobindex.txt
            new     | copy lift-$angle.txt root:results/
            new     | copy lift.txt /cluster/lift-$angle
            classic | copy node:*.out results/
            classic | execute for file in *; do echo $file $angle $HOME $1 \\$other; done
            new     | shexec "./tunnel $angle > lift.txt"
            """)
    void whatWasMeantIsLeftInPeace(String dialect, String statement) {
        assertThat(doubts(dialect, statement)).isEmpty();
    }
}
