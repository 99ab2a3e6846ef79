package org.scmt.cli.commands;

import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.Actions;
import org.scmt.api.Finding;
import org.scmt.api.Text;
import org.scmt.cli.output.Alike;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Check the master and the nodes, and give the fix for each finding.",
            "The exit status is 1 if there is any."
        },
        footer = "%nExample:%n  scmt doctor")
final class DoctorCommand implements Subcommand {
    @Parameters(arity = "0..1", paramLabel = "NODES", description = "Only these nodes, or master.")
    @Nullable
    String nodes;

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public int run(Context context) {
        context.screen().tell("Checking, which takes a few seconds.");
        List<Finding> findings = context.list(Actions.DOCTOR, new Actions.Nodes(nodes));
        json.print(context, findings, DoctorCommand::print);
        return findings.isEmpty() ? Exit.DONE : Exit.FAILED;
    }

    /** Hosts with the very same finding share a paragraph. */
    private static void print(List<Finding> findings, PrintWriter out) {
        Alike<Finding> hosts = new Alike<>();
        findings.forEach(one -> hosts.add(one.host(), new Finding("", one.check(), one.problem(), one.fix())));
        hosts.forEach((names, finding) -> out.printf("%s: %s%n  Fix: %s%n%n", names, finding.problem(), finding.fix()));
        out.println(findings.isEmpty() ? "Nothing is wrong." : Text.count(hosts.size(), "finding") + ".");
    }
}
