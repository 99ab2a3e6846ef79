package org.scmt.cli.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Text;
import org.scmt.api.operations.DoctorCalls;
import org.scmt.api.operations.Finding;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.PrivateFile;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.HostGrouping;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Check the master and the nodes, and give the fix for each finding.",
            "The exit status is 1 if there is any."
        },
        footer = "%nExample:%n  scmt doctor%n  scmt doctor --report report.tar.gz")
public final class DoctorCommand implements Subcommand {
    @Parameters(arity = "0..1", paramLabel = "NODES", description = "Only these nodes, or master.")
    @Nullable
    String nodes;

    @Mixin
    JsonOption json = new JsonOption();

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Also write a .tar.gz without secrets, to attach to a bug report.")
    @Nullable
    Path report;

    @Override
    public int run(Context context) throws IOException {
        context.screen().tell("Checking, which takes a few seconds.");
        List<Finding> findings = context.list(DoctorCalls.DOCTOR, new Arguments.Nodes(nodes));
        json.print(context, findings, DoctorCommand::print);
        if (report != null) {
            context.screen().flush();
            PrivateFile.write(report, out -> writeReport(context, out));
            context.screen()
                    .tell("Wrote " + report + ". It holds no passwords or keys, but it does hold names and addresses.");
        }
        return findings.isEmpty() ? Exit.DONE : Exit.FAILED;
    }

    private void writeReport(Context context, OutputStream out) throws IOException {
        List<DoctorCalls.ReportFile> files = context.list(DoctorCalls.BUG_REPORT, new Arguments.Nodes(nodes));
        GZIPOutputStream zip = new GZIPOutputStream(out);
        TarArchiveOutputStream tar = new TarArchiveOutputStream(zip, "UTF-8");
        tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
        for (DoctorCalls.ReportFile file : files) {
            byte[] bytes = file.text().getBytes(UTF_8);
            TarArchiveEntry entry = new TarArchiveEntry("scmt-report/" + file.name());
            entry.setSize(bytes.length);
            tar.putArchiveEntry(entry);
            tar.write(bytes);
            tar.closeArchiveEntry();
        }
        // The file stays open, to be synced.
        tar.finish();
        zip.finish();
    }

    /** Hosts with the very same finding share a paragraph. */
    private static void print(List<Finding> findings, PrintWriter out) {
        HostGrouping<Finding> hosts = new HostGrouping<>();
        findings.forEach(one -> hosts.add(one.host(), new Finding("", one.check(), one.problem(), one.fix())));
        hosts.forEach((names, finding) -> out.printf("%s: %s%n  Fix: %s%n%n", names, finding.problem(), finding.fix()));
        out.println(findings.isEmpty() ? "Nothing is wrong." : Text.count(hosts.size(), "finding") + ".");
    }
}
