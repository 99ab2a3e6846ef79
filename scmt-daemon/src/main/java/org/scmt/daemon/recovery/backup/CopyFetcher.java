package org.scmt.daemon.recovery.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.Predicate.not;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.file.PathUtils;
import org.scmt.api.base.AtomicFile;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.SecretFile;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.base.config.SettingsReader;
import org.scmt.invoked.Json;
import org.scmt.invoked.Refusal;

/**
 * Fetches a backup copy from the boards on one interface, for a master that knows none of them. It trusts no board: it
 * sends no secret, and keeps only what the recovery key decrypts.
 */
public record CopyFetcher(Layout layout, String port, CopyKeys keys) {
    private static final int BLOCK = 254;

    /** Returns the backup, decrypted into that folder. */
    Path fetch(Optional<String> name, Path folder) throws IOException {
        Path key = folder.resolve("key");
        SecretFile.write(key, keys.readerSecret());
        NavigableSet<String> found = new ConcurrentSkipListSet<>();
        Process finder = new ProcessBuilder(findCommand(folder))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        List<String> hosts;
        try (BufferedReader lines = finder.inputReader(UTF_8)) {
            hosts = lines.lines().takeWhile(not(String::isEmpty)).distinct().toList();
            Timers.inParallel(hosts, host -> found.addAll(ask(host, key, folder)));
        } finally {
            finder.getOutputStream().close();
            finder.onExit().join();
        }
        if (hosts.isEmpty()) {
            throw Refusal.badInput("No board answers on " + port
                    + ". Check the cable, wait until the boards have started, and try again.");
        }
        return folder.resolve(choose(found, name));
    }

    static String choose(NavigableSet<String> found, Optional<String> name) {
        if (found.isEmpty()) {
            throw Refusal.badInput("No board that answers has a backup that this key opens. "
                    + "Switch all boards on, and check that it is this cluster's key.");
        }
        String choice = " Choose one with --copy NAME:\n  " + String.join("\n  ", found.descendingSet());
        if (name.isPresent() && !found.contains(name.get())) {
            throw Refusal.badInput("No board has the copy " + Text.quote(name.get()) + "." + choice);
        }
        if (name.isEmpty()
                && found.stream().map(EncryptedCopy::clusterOf).distinct().count() > 1) {
            throw Refusal.badInput(
                    "Several clusters have had this key. A copy's name is its time, and then its cluster." + choice);
        }
        return name.orElse(found.last());
    }

    private List<String> findCommand(Path folder) throws IOException {
        AddressPlan plan = addresses(folder.resolve("etc"));
        List<String> command = new ArrayList<>(List.of(
                "bash",
                layout.share().resolve("bootstrap/find-boards.sh").toString(),
                port,
                plan.network().toString(),
                plan.poolLast().toString()));
        Stream<Ipv4> likely = plan.network().size() <= 2 * BLOCK + 4
                ? after(plan.network().address(), plan.network().size())
                : Stream.concat(
                        after(plan.master(), BLOCK), after(plan.poolFirst().plus(-1), BLOCK));
        likely.filter(plan.network()::hasHost).map(Ipv4::toString).forEach(command::add);
        return command;
    }

    private static Stream<Ipv4> after(Ipv4 address, long count) {
        return LongStream.rangeClosed(1, count).mapToObj(address::plus);
    }

    /** By this master's own settings, which need not name an interface yet. */
    private AddressPlan addresses(Path etc) throws IOException {
        Path extras = Files.createDirectories(etc.resolve("conf.d"));
        if (Files.exists(layout.etc().resolve("scmt.yaml"))) {
            Files.copy(layout.etc().resolve("scmt.yaml"), etc.resolve("scmt.yaml"));
        }
        if (Files.isDirectory(layout.etc().resolve("conf.d"))) {
            PathUtils.copyDirectory(layout.etc().resolve("conf.d"), extras);
        }
        Files.writeString(extras.resolve("zzz-interface.yaml"), "cluster: {interface: " + Json.write(port) + "}\n");
        return SettingsReader.read(etc).cluster().addresses();
    }

    /** Uses OpenSSH, as this JVM is IPv4-only. The key's forced command sends the copies as a tar. */
    private List<String> ask(String host, Path key, Path folder) {
        List<String> command = new ArrayList<>(List.of("timeout", "1800", "ssh", "-nT", "-F/dev/null"));
        Collections.addAll(command, "-i" + key, "-oIdentitiesOnly=yes", "-oIdentityAgent=none", "-oBatchMode=yes");
        Collections.addAll(command, "-oUserKnownHostsFile=/dev/null", "-oGlobalKnownHostsFile=/dev/null");
        Collections.addAll(command, "-oStrictHostKeyChecking=no", "-oConnectTimeout=15", "-oServerAliveInterval=10");
        Collections.addAll(command, "scmt@" + host, "true");
        try {
            Process ssh = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try {
                return receive(ssh.getInputStream(), folder);
            } finally {
                ssh.destroy();
            }
        } catch (IOException e) {
            throw Refusal.failed("Cannot run ssh: " + e.getMessage());
        }
    }

    /** Returns the names of the copies that were decrypted. Each is now a file in the folder. */
    List<String> receive(InputStream answer, Path folder) {
        List<String> names = new ArrayList<>();
        Path draft = folder.resolve("draft-" + Thread.currentThread().getId());
        try (TarArchiveInputStream tar = new TarArchiveInputStream(answer, UTF_8.name())) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                String name = entry.getName().replaceFirst("^\\./", "");
                if (EncryptedCopy.NAME.matcher(name).matches() && opens(name, tar, draft)) {
                    new AtomicFile(draft, folder.resolve(name)).commit();
                    names.add(name);
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            // The host is not one of our boards, or has gone. Another host may have the copy.
        }
        return names;
    }

    private boolean opens(String name, InputStream copy, Path into) {
        try (OutputStream plain = Files.newOutputStream(into)) {
            new Encryption(keys, name).decrypt(copy, plain);
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
