package org.scmt.api.base.nodeset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scmt.invoked.Refusal;

class NodeSetsTest {
    static final Map<String, List<String>> GROUPS = Map.of(
            "all", List.of("n1", "n2", "n3", "n10", "head"), "rack1", List.of("n1"), "rack2", List.of("n2", "n3"));

    static Set<String> expand(String set) {
        return NodeSets.expand(set, GROUPS::get);
    }

    /** The results are those of ClusterShell's nodeset, which the system tests also ask. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            n[9-11]                 | n9 n10 n11          | n[9-11]
            n[4,2,3,8]              | n2 n3 n4 n8         | n[2-4,8]
            n[09-10]                | n09 n10             | n[09-10]
            n[8-10,08-09]           | n8 n9 n08 n09 n10   | n[8-9,08-10]
            n[99-100,099]           | n99 n099 n100       | n[99,099-100]
            n[00-01]                | n00 n01             | n[00-01]
            n[3-12/4]               | n3 n7 n11           | n[3,7,11]
            n1[0-1],n[1-2]0         | n10 n11 n20         | n[10-11,20]
            a[1-2]b[3-4]            | a1b3 a1b4 a2b3 a2b4 | a[1-2]b[3-4]
            a[1-2]b[3-4]!a2b4       | a1b3 a1b4 a2b3      | a1b[3-4],a2b3
            z,n2,b.lan              | b.lan n2 z          | b.lan,n2,z
            n[1-3]!n2,n2&n[2-9]     | n2 n3               | n[2-3]
            n[1-3]^n[3-4]           | n1 n2 n4            | n[1-2,4]
            n[ 1 - 2 ] n7 ! n1      | n2 n7               | n[2,7]
            @all!@rack[1-2]         | head n10            | head,n10
            n?,h*                   | head n1 n2 n3       | head,n[1-3]
            @*&n1*                  | n1 n10              | n[1,10]
            """)
    void expandsAndFolds(String set, String names, String folded) {
        assertThat(String.join(" ", NodeSets.sorted(expand(set)))).isEqualTo(names);
        assertThat(NodeSets.fold(expand(set))).isEqualTo(folded);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            n[1-4       | 6  | expected ',' or ']'
            n[]         | 3  | expected a number
            n[a-c]      | 3  | expected a number
            n[5-2]      | 3  | from low to high
            n[1-4/0]    | 7  | a step is 1 or more
            n[01-100]   | 3  | as many digits
            n1]         | 3  | not allowed here
            n1;reboot   | 3  | not allowed here
            north/n1    | 6  | use --cluster
            n1,,n2      | 4  | expected a name
            n1!         | 4  | expected a name
            @           | 2  | expected a name
            n[0-100000] | 3  | more than 100,000
            a[1-999]b[1-999]        | 11 | more than 100,000
            n[1-999999999999999999] | 3  | more than 100,000
            a[1-60000],b[1-60000]   | 12 | more than 100,000
            """)
    void aFaultIsPointedAt(String set, int column, String complaint) {
        assertThatThrownBy(() -> expand(set))
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll(complaint, "column " + column + ".", "\n  " + " ".repeat(column - 1) + "^");
    }

    @Test
    void theLargestSetIsTakenAndEndlessWorkIsNot() {
        assertThat(NodeSets.fold(expand("n[1-100000]"))).isEqualTo("n[1-100000]");
        assertThatThrownBy(() -> expand("n[1-90000],".repeat(5000) + "n1")).hasMessageContaining("too many names");
    }

    @Provide
    Arbitrary<Set<String>> names() {
        return Arbitraries.strings()
                .withChars("ab-00129")
                .ofMinLength(1)
                .ofMaxLength(5)
                .set()
                .ofMinSize(1)
                .ofMaxSize(80);
    }

    @Property(seed = "4", tries = 500)
    void foldingLosesAndAddsNothing(@ForAll("names") Set<String> names) {
        assertThat(expand(NodeSets.fold(names))).isEqualTo(names);
        assertThat(NodeSets.sorted(names)).containsExactlyInAnyOrderElementsOf(names);
    }

    @Property(seed = "5", tries = 2000)
    void anyTextGivesNamesOrAPlace(
            @ForAll
                    @net.jqwik.api.constraints.Chars({
                        'n', '0', '1', '9', '[', ']', '-', '/', ',', '!', '&', '^', ' ', '*'
                    })
                    @net.jqwik.api.constraints.StringLength(max = 12)
                    String text) {
        try {
            assertThat(expand(text)).allMatch(name -> name.matches("[\\w-]+"));
        } catch (Refusal refusal) {
            assertThat(refusal).hasMessageContaining("column");
        }
    }
}
