package org.scmt.sweep.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.scmt.sweep.plan.Overrides;
import org.scmt.sweep.plan.Plan;
import org.scmt.sweep.plan.PlanParser;
import org.scmt.sweep.plan.Statement;
import org.scmt.sweep.plan.Task;

class ShellLineTest {
    static String output(String command, String value) throws Exception {
        String text = "parameter v text default \"\";\ntask main\nexecute " + command + "\nendtask";
        Plan plan = PlanParser.parse(Path.of("p"), text, Overrides.typed(List.of()));
        Command line = ShellLine.of(
                ((Statement.Shell) plan.steps(Task.MAIN).get(0).statement()).command(), Map.of("v", value));
        ProcessBuilder shell = new ProcessBuilder(line.arguments()).redirectErrorStream(true);
        shell.environment().putAll(line.variables());
        return new String(shell.start().getInputStream().readAllBytes(), UTF_8);
    }

    @Provide
    Arbitrary<String> values() {
        return Arbitraries.of(
                        "*",
                        "?",
                        "[a-z]*",
                        " ",
                        "\t",
                        "\n",
                        "'",
                        "\"",
                        "\\",
                        ";",
                        "$(echo x)",
                        "`echo x`",
                        "$v",
                        "~",
                        "#",
                        "a",
                        "&")
                .list()
                .ofMaxSize(6)
                .map(pieces -> String.join("", pieces));
    }

    @Property(seed = "4", tries = 150)
    void inQuotesAValueStaysAsItIs(@ForAll("values") String value) throws Exception {
        assertThat(output("a=$v.; printf '<%s>' \"$v.\" '$v.' \"'${v}'\" \"$(printf %s '$v.')\" \"$a\"", value))
                .isEqualTo("<V.><V.><'V'><V.><V.>".replace("V", value));
    }

    @Property(seed = "5", tries = 150)
    void outsideQuotesItIsOnlySplit(@ForAll("values") String value) throws Exception {
        String words = Pattern.compile("\\S+")
                .matcher(value)
                .results()
                .map(word -> "<" + word.group() + ">")
                .collect(Collectors.joining());
        assertThat(output("printf '<%s>' first $v # it's $v", value)).isEqualTo("<first>" + words);
    }

    @Test
    void escapedAndUnknownNamesAreTheShells() throws Exception {
        assertThat(output("vv=own; echo \\$v $vv $(( ($v + 1) * 2 )) '$v'", "3"))
                .isEqualTo("$v own 8 3\n");
    }

    @Test
    void arithmeticTakesNoCode() {
        assertThatThrownBy(() -> output("echo $(($v))", "a[$(echo 1)]")).hasMessageContaining("is not a number");
    }
}
