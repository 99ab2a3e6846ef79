package org.scmt.sweep.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.scmt.sweep.plan.Plans.jobsOf;
import static org.scmt.sweep.plan.Plans.parse;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scmt.invoked.Refusal;

class SyntaxTest {
    static final String CLASSIC = """
            # A comment; with a semicolon.
            parameter n label "N" integer
                select anyof 1 2;
            task main
                node:execute echo $n \\
                  one
                        two
                    copy node:`echo a b` "out $n"
            endtask
            """;
    static final String NEW = """
            /* execute; */
            parameter n integer range from 1 to 2 // execute;
            task main
                exec echo ${n}_a "b;" \\
                    execute # c
                redirect stdout append to "a b"
            endtask
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            parameter 1x integer 1                          | 1:11: expected a name
            parameter jobname integer 1                     | 1:11: expected another name
            parameter x integer 1~parameter x integer 2     | 2:11: expected another name
            parameter x whole 1                             | 1:13: expected a type
            parameter x integer 1.5                         | 1:21: expected an integer
            parameter x integer range from 2 to 1           | 1:37: expected an end no lower
            parameter x float range from 1 to 2 step 0      | 1:42: expected a number above 0
            parameter x text select anyof                   | 1:30: expected a value
            parameter x text select oneof "a"               | 1:25: expected anyof
            parameter x integer compute 1;                  | 1:21: expected default, range
            parameter x text "a                             | 1:18: expected a " to close
            parameter x text "a\\q"                         | 1:20: expected an escape
            parameter x text default "a"~parameter y text default "b"; | 1:29: expected ';'
            parameter x files select anyof "*.none"~task main | 1:19: expected values for x: no file matches
            variable x index 0 list "a";                    | 1:1: expected a plan
            /* open                                         | 1:1: expected */
            task nodestart~endtask                          | 2:8: expected 'task main'
            task main~endtask~task main~endtask             | 3:6: expected only one
            task rootstart~endtask                          | 1:6: expected main or nodestart
            task main~ exec a                               | 2:8: expected a statement of the new dialect
            task main~ execute a~ shexec "b"~endtask        | 3:2: expected a classic statement
            task main~ exec echo $y~endtask                 | 2:12: expected a name that this task knows
            task main~ exec echo a=b~endtask                | 2:13: expected double quotes
            task main~ shexec echo a~endtask                | 2:14: expected the end of the line
            task main~ execute a~ copy a b~endtask          | 3:9: expected node:
            task main~ execute a~ copy $y node:b~endtask    | 3:7: expected a name that this task knows
            task rootstart~ node:execute a~endtask          | 2:2: expected root:execute
            parameter x integer 1~task nodestart~ exec a $x | 3:9: expected a name that this task knows (it knows none)
            """)
    void faultsSayWhereAndWhat(String plan, String message) {
        assertThatThrownBy(() -> parse(plan.replace('~', '\n')))
                .isInstanceOf(Refusal.class)
                .hasMessageStartingWith("p.pln:" + message);
    }

    @Test
    void aCommandGoesOnAfterABackslashAndOnDeeperLines() {
        assertThat(parse(CLASSIC).steps(Task.MAIN)).extracting(Step::line).containsExactly(5, 8);
        assertThat(parse(CLASSIC).steps(Task.MAIN).get(0).statement())
                .isEqualTo(new Statement.Shell(
                        false,
                        new Template(List.of(
                                new Template.Literal("echo "),
                                new Template.Name("n", "$n"),
                                new Template.Literal("  one two")))));
    }

    @Test
    void commentsStringsAndArgumentsDoNotMakeAPlanClassic() {
        assertThat(parse(NEW).dialect()).isEqualTo(Dialect.NEW);
        assertThat(((Statement.Exec) parse(NEW).steps(Task.MAIN).get(0).statement()).arguments())
                .hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {CLASSIC, NEW})
    void theWayAPlanIsSavedMakesNoDifference(String plan) {
        for (String typed : List.of(
                plan.replace("\n", "\r\n"), plan.strip(), plan.replace("    ", "\t"), plan.replace("\\\n", "\\ \n"))) {
            assertThat(jobsOf(parse(typed))).containsExactly("1", "2");
            assertThat(parse(typed).steps(Task.MAIN).stream().map(Step::statement))
                    .isEqualTo(parse(plan).steps(Task.MAIN).stream()
                            .map(Step::statement)
                            .toList());
        }
    }

    @Property(seed = "3", tries = 2000)
    void aDamagedPlanIsReadOrRefusedWithItsPlace(
            @ForAll boolean classic, @ForAll @IntRange(max = 999) int at, @ForAll("debris") String debris) {
        String plan = classic ? CLASSIC : NEW;
        int cut = at % plan.length();
        try {
            parse(plan.substring(0, cut) + debris + (at % 5 == 0 ? "" : plan.substring(cut + 1)));
        } catch (Refusal e) {
            assertThat(e).hasMessageMatching("p\\.pln:[1-9][0-9]*:[1-9][0-9]*: expected .*");
        }
    }

    @Provide
    Arbitrary<String> debris() {
        return Arbitraries.strings().withChars("\"\\`${}#/*;:\n\r\t\013 xé-.").ofMaxLength(3);
    }
}
