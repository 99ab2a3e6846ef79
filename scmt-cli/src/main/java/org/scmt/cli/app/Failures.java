package org.scmt.cli.app;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.scmt.api.base.Text;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.connection.NoDaemon;
import org.scmt.cli.base.output.Screen;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever ends a command early into a sentence and an exit status. */
record Failures(Screen screen) {
    int report(Throwable fault) {
        if (fault instanceof ParameterException wrong) {
            screen.tell("scmt: " + Text.printable(String.valueOf(wrong.getMessage())));
            UnmatchedArgumentException.printSuggestions(wrong, screen.err());
            screen.tell("See: " + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help");
            return Exit.USAGE;
        }
        if (fault instanceof Refusal refusal) {
            return say(refusal.getMessage(), Exit.of(refusal));
        }
        if (fault instanceof NoDaemon) {
            return say(String.valueOf(fault.getMessage()), Exit.NO_DAEMON);
        }
        if (fault instanceof UncheckedIOException unchecked) {
            return report(requireNonNull(unchecked.getCause()));
        }
        if (fault instanceof IOException io) {
            return screen.writeFailure().isPresent() ? Exit.FAILED : reportIo(io);
        }
        return say(
                "It failed with " + Text.line(fault.toString(), 300)
                        + ". If ulimit is not the cause, this is a bug: please report it.",
                Exit.FAILED);
    }

    private int reportIo(IOException fault) {
        String what = Text.printable(String.valueOf(fault.getMessage()));
        if (fault instanceof AccessDeniedException) {
            return say("No permission for " + what + ". Run this with sudo.", Exit.USAGE);
        }
        if (fault instanceof NoSuchFileException) {
            return say("There is no " + what + ", or its folder is missing.", Exit.FAILED);
        }
        boolean onlyNamesFile = fault instanceof FileSystemException onFile && onFile.getReason() == null;
        return say(onlyNamesFile ? what + " is in the way." : what + ".", Exit.FAILED);
    }

    /** The exit status, which is a failure if any output was lost. */
    int afterOutput(int status) {
        IOException failure = screen.writeFailure().orElse(null);
        // A broken pipe, as from head, is not reported.
        if (failure != null && !"Broken pipe".equals(failure.getMessage())) {
            screen.tell("scmt: Cannot write the output: " + failure.getMessage() + ".");
        }
        return failure != null && status == Exit.DONE ? Exit.FAILED : status;
    }

    private int say(String message, int status) {
        screen.tell("scmt: " + message);
        return status;
    }
}
