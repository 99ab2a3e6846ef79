package org.scmt.daemon.light;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.sshd.server.command.Command;
import org.scmt.api.base.ShellWords;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.remote.ssh.Ssh;

/** Stands in for the scripts of bootstrap/. Every step and command passes at once, and all boards share one real sampler. */
final class Programs {
    private static final Pattern ENROLMENT = Pattern.compile("'(prepare|commit)' '([^']*)'$");

    private static final Pattern FOR_ANY_SHELL = Pattern.compile("^'sh' '-c' 'echo; eval .*?echo (\\S+) ");

    private final Relay relay;
    private final String facts;
    private final String runner;
    private final String commands;
    private final String sampler;
    private final Wire wire;
    private final Ssh ssh = new Ssh(Optional.empty());
    private final Map<Program, Board> sampling = new ConcurrentHashMap<>();

    Programs(Scripts scripts, Relay relay, Wire wire) throws IOException {
        this.wire = wire;
        this.relay = relay;
        facts = ShellWords.quote(Scripts.bash(scripts.facts()));
        runner = ShellWords.quote(Scripts.bash(scripts.runner()));
        commands = ShellWords.quote(Scripts.bash(scripts.commands()));
        sampler = ShellWords.quote(Scripts.bash(scripts.sampler()));
        Process real = new ProcessBuilder(Scripts.bash(scripts.sampler(), "/", "", "")).start();
        real.getOutputStream().write("0\0".getBytes(UTF_8));
        real.getOutputStream().flush();
        new Thread(() -> real.inputReader(UTF_8)
                        .lines()
                        .forEach(line -> sampling.entrySet()
                                .removeIf(sampler -> !pass(line, sampler.getKey(), sampler.getValue()))))
                .start();
    }

    private static boolean pass(String line, Program sampler, Board board) {
        TreeRelay treeRelay = board.treeRelay;
        return (treeRelay != null && line.startsWith("sample") && treeRelay.sendSample(line))
                || sampler.say(line + "\n");
    }

    Command start(Board board, String sent) {
        Matcher encoded = FOR_ANY_SHELL.matcher(sent);
        String line = encoded.find() ? new String(Base64.getDecoder().decode(encoded.group(1)), UTF_8) : sent;
        if (line.contains(runner)) {
            return new Program(program -> program.say("ready\n"), (program, request) -> step(board, program, request));
        }
        if (line.contains(commands)) {
            return new Program(program -> {}, (program, request) -> command(board, program, request));
        }
        if (line.contains(sampler)) {
            return new Program(program -> sampling.put(program, board), (program, request) -> {});
        }
        Matcher enrolment = ENROLMENT.matcher(line);
        String output = line.contains(facts)
                ? board.facts()
                : enrolment.find() ? board.enrol(enrolment.group(1), enrolment.group(2)) : "";
        return new Program(program -> program.finish(output), (program, request) -> {});
    }

    private void step(Board board, Program program, List<String> request) {
        if (request.get(0).equals("sync")) {
            program.say(request.get(4).equals("0") ? "have\n" : "want\n");
            if (!request.get(4).equals("0")) {
                program.skipArchive(() -> program.say("0 \n"));
            }
        } else if (request.get(4).endsWith("fixed-address.sh") && !request.contains("SCMT_NODE_IP=" + board.address)) {
            program.say("75 \n");
            relay.startOver(board);
        } else {
            program.say("0 \n");
        }
    }

    private void command(Board board, Program program, List<String> request) {
        if (request.size() > 5 && request.get(5).contains("# tree.sh ")) {
            board.treeRelay = new TreeRelay(board, program, request.subList(7, request.size()), wire, ssh);
            return;
        }
        String end = "\0" + request.get(1) + "000";
        program.say("started 2 1\n" + end);
        program.complain(end);
    }
}
