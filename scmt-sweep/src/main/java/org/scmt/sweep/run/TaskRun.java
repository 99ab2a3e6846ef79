package org.scmt.sweep.run;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.sweep.plan.Dialect;
import org.scmt.sweep.plan.Glob;
import org.scmt.sweep.plan.Plan;
import org.scmt.sweep.plan.Statement;
import org.scmt.sweep.plan.Step;
import org.scmt.sweep.plan.Task;
import org.scmt.sweep.plan.Template;

/** One run of a task, statement by statement. Only rootstart and rootfinish go without a worker. */
record TaskRun(Sweep sweep, Plan.Scope scope, @Nullable Worker worker) {
    Optional<Failure> perform(Task task) {
        for (Step step : sweep.plan().steps(task)) {
            try {
                attempt(step.statement());
            } catch (StepFailed e) {
                if (!step.optional()) {
                    return Optional.of(new Failure(step, e.status(), String.valueOf(e.getMessage())));
                }
            }
        }
        return Optional.empty();
    }

    private void attempt(Statement statement) throws StepFailed {
        try {
            if (statement instanceof Statement.Shell shell) {
                shell(shell);
            } else if (statement instanceof Statement.Exec exec) {
                exec(exec);
            } else if (statement instanceof Statement.Copy copy) {
                copy(copy.source(), copy.destination());
            } else if (statement instanceof Statement.Substitute substitute) {
                substitute(path(substitute.input()), path(substitute.output()));
            } else if (statement instanceof Statement.Redirect redirect) {
                Template file = redirect.file();
                String how = file == null ? "off" : redirect.append() ? "append" : "truncate";
                node().ask("redirect", redirect.stream(), how, file == null ? "" : path(file));
            }
        } catch (IOException e) {
            throw StepFailed.onRoot(e);
        } catch (InvalidPathException e) {
            throw new StepFailed("not a valid file name: " + Text.quote(e.getInput()));
        }
    }

    private void shell(Statement.Shell shell) throws StepFailed, IOException {
        Command command = ShellLine.of(shell.command(), scope.values());
        if (shell.onRoot()) {
            sweep.rootShell().run(command, scope.environment());
        } else {
            node().run(command);
        }
    }

    private void exec(Statement.Exec exec) throws StepFailed {
        String program = path(exec.program());
        List<String> arguments = new ArrayList<>();
        for (Template argument : exec.arguments()) {
            arguments.add(fill(argument, false));
        }
        node().run(new Command(
                exec.searched() || program.contains("/") ? program : "./" + program, arguments, Map.of()));
    }

    private void copy(Statement.Place from, Statement.Place to) throws StepFailed, IOException {
        Source source = sweep.plan().dialect() == Dialect.CLASSIC && from.path().hasWildcard()
                ? new Source(fill(from.path(), true), true)
                : new Source(path(from.path()), false);
        String destination = path(to.path());
        if (from.onRoot()) {
            new Upload(node(), sweep.plan().directory()).copy(source, destination);
        } else if (to.onRoot()) {
            new Download(node()).copy(source, sweep.plan().directory(), destination);
        } else {
            node().ask("duplicate", source.kind(), source.text(), destination);
        }
    }

    /** The file is processed on root, because Bash can hold neither every byte value nor a large file. */
    private void substitute(String input, String output) throws StepFailed, IOException {
        Path scratch = Files.createTempDirectory(sweep.folder().scratch(), "substitute");
        try {
            Path template = scratch.resolve("template");
            new Download(node()).copy(new Source(input, false), scratch, "template");
            if (!Files.isRegularFile(template)) {
                throw new StepFailed(input + " is not a file");
            }
            Path filled = Files.createDirectory(scratch.resolve("filled"))
                    .resolve(Path.of(input).getFileName());
            try (InputStream in = Files.newInputStream(template);
                    OutputStream out = Files.newOutputStream(filled)) {
                Substitution.fill(in, out, scope.values());
            }
            Files.setPosixFilePermissions(filled, Files.getPosixFilePermissions(template));
            new Upload(node(), scratch).copy(new Source(filled.toString(), false), output);
        } finally {
            SweepFolder.delete(scratch);
        }
    }

    private String path(Template template) throws StepFailed {
        String path = fill(template, false);
        if (path.isEmpty()) {
            throw new StepFailed("a path is empty");
        }
        return path;
    }

    /** In a pattern, only wildcards written in the plan count, not those in values. */
    private String fill(Template template, boolean asPattern) throws StepFailed {
        StringBuilder text = new StringBuilder();
        for (Template.Part part : template.parts()) {
            if (part instanceof Template.Literal literal) {
                text.append(literal.text());
            } else {
                String value = part instanceof Template.Backquote backquote
                        ? node().capture(ShellLine.of(backquote.command(), scope.values()))
                        : requireNonNull(scope.values().get(((Template.Name) part).name()));
                text.append(asPattern ? Glob.escape(value) : value);
            }
        }
        return text.toString();
    }

    private Worker node() {
        return requireNonNull(worker, "the parser allows no node's statement in a task of root");
    }
}
