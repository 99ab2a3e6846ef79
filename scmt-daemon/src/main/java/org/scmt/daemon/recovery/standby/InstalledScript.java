package org.scmt.daemon.recovery.standby;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.scmt.api.base.Program;
import org.scmt.invoked.Refusal;

/** A Bash script of the package that is no step, because it runs where no step can. */
record InstalledScript(Path file) {
    /** @throws Refusal with the script's output, if it fails */
    void run(List<String> arguments, String input) throws IOException {
        List<String> command = new ArrayList<>(List.of("bash", file.toString()));
        command.addAll(arguments);
        Program.Outcome outcome = Program.run(command, input, Duration.ofHours(1));
        if (outcome.exit() != 0) {
            throw Refusal.failed(outcome.output().isEmpty() ? file + " failed." : outcome.output());
        }
    }
}
