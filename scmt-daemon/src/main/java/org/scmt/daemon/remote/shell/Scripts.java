package org.scmt.daemon.remote.shell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The scripts in bootstrap/, which are sent as commands since a board has none of our files yet. */
public record Scripts(
        String runner,
        String facts,
        String enrol,
        String probe,
        String commands,
        String stop,
        String receive,
        String send,
        String locate,
        String sampler,
        String job,
        String renice,
        String policyProbe,
        String sweepWorker,
        String sweepTidy,
        String sbatch,
        String sweepPage,
        String passwordLogins,
        String withTerminal,
        String hearArp,
        String hearBoot,
        String reachStatic,
        String useDhcp,
        String relay,
        String tree,
        String mergeOutput) {
    public static Scripts load(Path directory) throws IOException {
        String peerLogin = Files.readString(directory.resolve("peer-login.sh"));
        return new Scripts(
                Files.readString(directory.resolve("runner.sh")),
                Files.readString(directory.resolve("facts.sh")),
                Files.readString(directory.resolve("enrol.sh")),
                Files.readString(directory.resolve("probe.sh")),
                Files.readString(directory.resolve("commands.sh")),
                Files.readString(directory.resolve("stop.sh")),
                Files.readString(directory.resolve("receive.sh")),
                Files.readString(directory.resolve("send.sh")),
                Files.readString(directory.resolve("locate.sh")),
                Files.readString(directory.resolve("sampler.sh")),
                Files.readString(directory.resolve("job.sh")),
                Files.readString(directory.resolve("renice.sh")),
                Files.readString(directory.resolve("policy-probe.sh")),
                Files.readString(directory.resolve("sweep-worker.sh")),
                Files.readString(directory.resolve("sweep-tidy.sh")),
                Files.readString(directory.resolve("sbatch.sh")),
                Files.readString(directory.resolve("sweep-page.sh")),
                Files.readString(directory.resolve("password-logins.sh")),
                Files.readString(directory.resolve("with-terminal.sh")),
                Files.readString(directory.resolve("hear-arp.pl")),
                Files.readString(directory.resolve("hear-boot.pl")),
                Files.readString(directory.resolve("reach-static.sh")),
                Files.readString(directory.resolve("use-dhcp.sh")),
                peerLogin + Files.readString(directory.resolve("relay.sh")),
                peerLogin + Files.readString(directory.resolve("tree.sh")),
                Files.readString(directory.resolve("merge-output.sh")));
    }

    public static List<String> bash(String script, String... arguments) {
        return Stream.concat(Stream.of("bash", "-c", script, "scmt"), Arrays.stream(arguments))
                .toList();
    }
}
