package org.scmt.cli.operations.apply;

import java.io.IOException;
import org.scmt.api.base.Arguments;
import org.scmt.api.operations.ApplyCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import picocli.CommandLine.Command;

@Command(
        description = "Print the cluster as a file for 'scmt apply'. It holds no secret.",
        footer = "%nExample:%n  sudo scmt export > cluster.yaml")
public final class ExportCommand implements Subcommand {
    @Override
    public int run(Context context) throws IOException {
        context.pour(
                ApplyCalls.EXPORT, new Arguments.Nothing(), context.screen().bytes(false));
        return Exit.DONE;
    }
}
