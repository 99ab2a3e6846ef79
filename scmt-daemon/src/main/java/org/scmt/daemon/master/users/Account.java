package org.scmt.daemon.master.users;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.scmt.api.base.Program;

/** An account on the master, which may or may not be a cluster user's. */
public record Account(String name, int uid, int gid, String home) {
    private static final String PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

    public static Optional<Account> named(String name) throws IOException {
        return lookUp(name).filter(account -> account.name().equals(name));
    }

    public static Optional<Account> withUid(int uid) throws IOException {
        return lookUp(Integer.toUnsignedString(uid));
    }

    private static Optional<Account> lookUp(String key) throws IOException {
        String[] entry = Program.run("getent", "passwd", "--", key).output().split(":", -1);
        return entry.length == 7
                ? Optional.of(new Account(
                        entry[0], Integer.parseUnsignedInt(entry[2]), Integer.parseUnsignedInt(entry[3]), entry[5]))
                : Optional.empty();
    }

    /** Returns the command line that runs a command as this account, without the daemon's environment. */
    public List<String> running(List<String> command) {
        Stream<String> become = Stream.of(
                "setpriv",
                "--reuid=" + uid,
                "--regid=" + gid,
                "--init-groups",
                "env",
                "--ignore-environment",
                "--chdir=/",
                "HOME=" + home,
                "USER=" + name,
                "LOGNAME=" + name,
                "SHELL=/bin/bash",
                "LANG=C.UTF-8",
                "PATH=" + PATH);
        return Stream.concat(become, command.stream()).toList();
    }
}
