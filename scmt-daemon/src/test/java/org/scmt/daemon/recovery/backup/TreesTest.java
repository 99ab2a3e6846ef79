package org.scmt.daemon.recovery.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.scmt.daemon.recovery.backup.Masters.bash;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.scmt.api.base.Layout;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.master.reconciler.BackupSteps;
import org.scmt.daemon.master.users.User;
import org.scmt.daemon.master.users.Users;
import org.scmt.daemon.remote.shell.Result;

/** The users' files and the plugins', with the real tar. */
class TreesTest {
    static final String LISTING = """
            cd cluster
            find . -mindepth 1 -printf '%p %y %m %U:%G %n %l %T@\\n' | sort | cat -v
            find . -type f -size -2M -exec md5sum {} + | sort | cat -v""";

    @TempDir
    Path root;

    Layout old;
    Layout blank;
    Path file;
    final List<BackupSteps.Declared> steps = new ArrayList<>();

    @BeforeEach
    void makeMasters() throws IOException {
        old = Masters.setUp(root.resolve("old"));
        blank = Masters.blank(root.resolve("blank"));
        file = root.resolve("backup");
        Fixtures.write(old.root().resolve("cluster/home/ada/thesis"), "years of work");
    }

    @AfterEach
    void removeWhatJavaCannot() throws IOException {
        bash(root, "rm -rf old blank");
    }

    Backups.Problems backUp(Backups.Scope scope, Backups.Meter meter) throws IOException {
        try (Database database = Database.open(Optional.empty(), old);
                OutputStream out = Files.newOutputStream(file)) {
            return new Backups(old, database, "attic", () -> steps).write(out, scope, Optional.of(file), meter);
        }
    }

    Backups.Problems backUp(Backups.Scope scope) throws IOException {
        return backUp(scope, (done, total) -> {});
    }

    Restore restore() {
        return new Restore(blank, Optional.empty(), true, () -> {});
    }

    List<String> names() throws IOException {
        return bash(root, "tar -tzf '" + file + "'").lines().toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"mkdir cluster", "mkdir -p cluster/home", "ln -s /nowhere cluster"})
    void aBackupWithoutTheDiskOfTheHomesIsIncomplete(String whatIsLeft) throws IOException {
        try (Database database = Database.open(Optional.empty(), old)) {
            new Users(database, () -> {}).save(List.of(new User("ada", 3001, User.DesiredState.PRESENT, 1, List.of())));
        }
        assertThat(backUp(Backups.Scope.ALL).missing()).isEmpty();
        bash(old.root(), "rm -r cluster; " + whatIsLeft);
        assertThat(backUp(Backups.Scope.ALL).missing())
                .singleElement()
                .asString()
                .contains("Is its disk mounted?");
        assertThat(backUp(Backups.Scope.NO_USER_FILES).missing()).isEmpty();
    }

    @Test
    void oddFilesComeBackAsTheyWereAndNoLinkIsFollowed() throws IOException {
        Fixtures.write(root.resolve("outside/secret"), "root's");
        bash(old.root().resolve("cluster/home/ada"), """
                for name in $'new\\nline' $'latin-\\xe5' -- --checkpoint=1 'back\\slash' '*' 'Första' "$(printf 'n%.0s' {1..255})"; do
                    echo "$name" >"./$name"
                done
                ln thesis twin; ln -s ./thesis near; ln -s ../../../../outside away; ln -s /nowhere broken
                mkfifo pipe; mkdir -m 1750 empty; truncate -s 1T holes; echo end >>holes
                [[ $UID != 0 ]] || chown -hR 3001:3002 .
                chmod 4751 thesis""");
        assertThat(backUp(Backups.Scope.ALL)).isEqualTo(new Backups.Problems(List.of(), List.of()));
        assertThat(names())
                .contains(BackupManifest.FILE, "cluster/home/ada/away")
                .noneMatch(name -> name.contains("secret") || name.startsWith("tar: "));

        assertThat(restore().from(file, true)).noneMatch(note -> note.contains("Not restored"));
        assertThat(bash(blank.root(), LISTING)).isEqualTo(bash(old.root(), LISTING));
        assertThat(bash(blank.root(), "tail -c 4 cluster/home/ada/holes")).isEqualTo("end");
    }

    @Test
    void filesThatChangeOrVanishAreNamedAndCostNoOtherFile() throws IOException {
        Path home = old.root().resolve("cluster/home/bob");
        bash(old.root(), "mkdir cluster/home/bob; for n in 1 2 3; do head -c 4M /dev/zero >cluster/home/bob/$n; done");
        AtomicBoolean changed = new AtomicBoolean();
        Backups.Problems problems = backUp(Backups.Scope.ALL, (done, total) -> {
            assertThat(total).isBetween(12L << 20, 13L << 20);
            if (done > 1 << 20 && !changed.getAndSet(true)) {
                try {
                    bash(home, "truncate -s 0 1 2 3; rm 1 2 3");
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        });
        assertThat(problems.missing()).isEmpty();
        assertThat(problems.changed()).anyMatch(line -> line.matches("/cluster/home/bob/.: File shrank.*"));
        restore().from(file, true);
        assertThat(blank.root().resolve("cluster/home/ada/thesis")).hasContent("years of work");
    }

    @Test
    void aPathTooLongToUnpackIsNamedAndCostsNoOtherFile() throws IOException {
        bash(
                old.root().resolve("cluster/home"),
                "for _ in {1..25}; do d=$(printf 'd%.0s' {1..200}); mkdir $d; cd $d; done");
        backUp(Backups.Scope.ALL);
        assertThat(restore().from(file, true)).anyMatch(note -> note.matches("Not restored: .*File name too long"));
        assertThat(blank.root().resolve("cluster/home/ada/thesis")).hasContent("years of work");
        assertThat(blank.root().resolve("cluster").toFile().list()).containsExactly("home");
    }

    @Test
    void aRestoreReplacesNoFileAndFollowsNoLinkThatIsThere() throws IOException {
        bash(old.root().resolve("cluster/home/ada"), "mkdir work; echo a >work/profile; echo b >lost; echo c >notes");
        backUp(Backups.Scope.ALL);
        Path home = blank.root().resolve("cluster/home/ada");
        Fixtures.write(home.resolve("thesis"), "newer");
        Path outside = Files.createDirectory(root.resolve("outside"));
        Files.createSymbolicLink(home.resolve("work"), outside);
        Files.createSymbolicLink(home.resolve("notes"), outside.resolve("notes"));

        assertThat(restore().userFilesFrom(file))
                .anyMatch(note -> note.contains("2 files"))
                .anyMatch(note -> note.endsWith("ada/work: it is no longer a folder"));
        assertThat(home.resolve("thesis")).hasContent("newer");
        assertThat(home.resolve("lost")).hasContent("b");
        assertThat(outside).isEmptyDirectory();
        assertThat(blank.data()).isEmptyDirectory();
    }

    @Test
    void aNewHomesUntouchedFilesGiveWayToTheUsersOwn() throws IOException {
        bash(old.root().resolve("cluster/home/ada"), "echo hers | tee .bashrc .profile");
        backUp(Backups.Scope.ALL);
        bash(blank.root(), """
                mkdir -p etc/skel cluster/home; echo stock | tee etc/skel/.{bashrc,profile}
                cp -r etc/skel cluster/home/ada; echo edited >>cluster/home/ada/.profile""");
        restore().userFilesFrom(file);
        assertThat(bash(blank.root(), "cat cluster/home/ada/.{bashrc,profile}").lines())
                .containsExactly("hers", "stock", "edited");
    }

    @Test
    void damageAmongTheUsersFilesChangesNothing() throws IOException {
        bash(old.root(), "head -c 1M /dev/urandom >cluster/noise");
        backUp(Backups.Scope.ALL);
        byte[] whole = Files.readAllBytes(file);
        byte[] flipped = whole.clone();
        flipped[whole.length - 100_000] ^= 1;
        for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, whole.length - 100_000))) {
            Files.write(file, damaged);
            assertThatThrownBy(() -> restore().from(file, true)).hasMessageContaining("is damaged");
            assertThat(blank.root().resolve("cluster")).doesNotExist();
            assertThat(blank.data()).isEmptyDirectory();
        }
    }

    @Test
    void aBackupInTheSharedFolderDoesNotHoldItself() throws IOException {
        file = old.root().toRealPath().resolve("cluster/b[1]*");
        bash(old.root(), "touch cluster/{b1x,.scmt-123.tmp,home/.scmt-123.tmp}");
        backUp(Backups.Scope.ALL);
        assertThat(names())
                .contains("cluster/b1x", "cluster/home/.scmt-123.tmp")
                .doesNotContain("cluster/b[1]*", "cluster/.scmt-123.tmp");
    }

    @Test
    void stepsSayWhatOfTheirsIsKeptAndAFailedOneIsNamed() throws IOException {
        Fixtures.write(old.root().resolve("srv/names.snapshot/image"), "of one moment");
        Fixtures.write(old.root().resolve("srv/graphs/day"), "old");
        String said = bash(old.root(), "source " + Fixtures.PROJECT + "/event.d/lib/scmt.sh\n" + """
                echo chatter
                back_up "$PWD/srv/names" "$PWD/srv/names.snapshot"
                back_up --large "$PWD/srv/graphs/"
                back_up "$PWD/srv/absent\"""");
        steps.add(new BackupSteps.Declared(
                "mine", new Result(0, said.replace(old.root().toString(), ""))));
        steps.add(new BackupSteps.Declared("theirs", new Result(1, "no luck")));

        assertThat(backUp(Backups.Scope.DAILY).missing()).containsExactly("theirs failed: no luck");
        assertThat(names())
                .contains("srv/names.snapshot/image")
                .noneMatch(name -> name.matches(".*graphs.*|cluster/.*"));
        assertThatThrownBy(() -> restore().userFilesFrom(file)).hasMessageContaining("no users' files");

        backUp(Backups.Scope.NO_USER_FILES);
        assertThat(names()).contains("srv/graphs/day").noneMatch(name -> name.startsWith("cluster/"));
        Fixtures.write(blank.root().resolve("srv/graphs/week"), "newer");
        restore().from(file, true);
        assertThat(bash(blank.root(), "find srv -type f | sort").lines())
                .containsExactly("srv/graphs/week", "srv/names/image");
    }

    @Test
    void theNameNodesSnapshotEndsWithItsLastClosedLog() throws IOException {
        bash(root, """
                mkdir -p names/current; cd names/current; echo 12 >seen_txid
                touch VERSION fsimage_0000000000000000000{,.md5} fsimage.ckpt_0000000000000000011
                touch edits_0000000000000000001-0000000000000000009 edits_0000000000000000010-0000000000000000011
                touch edits_inprogress_0000000000000000012""");
        String snapshot = "bash " + Fixtures.PROJECT + "/plugins/hadoop/helpers/snapshot.sh names copy ";
        assertThat(bash(root, snapshot + "closed; cat copy/current/seen_txid; ls copy/current"))
                .startsWith("11\n")
                .contains("VERSION", ".md5", "-0000000000000000011")
                .doesNotContain("inprogress", "ckpt");
        assertThat(bash(root, snapshot + "open; cat copy/current/seen_txid; ls copy/current"))
                .startsWith("12\n")
                .contains("inprogress");
    }
}
