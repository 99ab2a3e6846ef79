package org.scmt.cli.batch.sweeps;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.scmt.api.base.TypedText;
import org.scmt.sweep.plan.Overrides;
import org.scmt.sweep.plan.Plan;
import org.scmt.sweep.plan.PlanParser;

/** A parsed plan file, with its values resolved. */
public record PlanFile(Path path, String text, Plan plan) {
    public static PlanFile read(Path path, InputStream standardInput, List<String> settings) throws IOException {
        String text = TypedText.read(path, standardInput, PlanParser.MAX_BYTES);
        return new PlanFile(path, text, PlanParser.parse(path, text, Overrides.typed(settings)));
    }
}
