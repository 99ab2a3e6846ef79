package org.scmt.daemon.base.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.JdbiException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Mac;
import org.scmt.api.batch.FrameworkCalls;
import org.scmt.api.batch.SweepCalls;
import org.scmt.api.batch.UsageInfo;
import org.scmt.api.monitoring.AlertSetup;
import org.scmt.api.monitoring.EventInfo;
import org.scmt.api.nodes.Health;
import org.scmt.api.operations.ApplyCalls;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.BatchStores;
import org.scmt.daemon.batch.jobs.Framework;
import org.scmt.daemon.batch.jobs.JobEndings;
import org.scmt.daemon.batch.jobs.JobOptions;
import org.scmt.daemon.batch.jobs.JobQueue;
import org.scmt.daemon.batch.jobs.JobState;
import org.scmt.daemon.batch.jobs.SlurmName;
import org.scmt.daemon.batch.jobs.SubmissionInfo;
import org.scmt.daemon.batch.jobs.Sweep;
import org.scmt.daemon.batch.jobs.Sweeps;
import org.scmt.daemon.batch.policies.Policies;
import org.scmt.daemon.batch.slurm.EndedJobs;
import org.scmt.daemon.batch.slurm.Portion;
import org.scmt.daemon.batch.slurm.ResourceRequest;
import org.scmt.daemon.batch.slurm.Slurm;
import org.scmt.daemon.batch.usage.Usage;
import org.scmt.daemon.batch.usage.UsageReport;
import org.scmt.daemon.master.declarations.Declaration;
import org.scmt.daemon.master.declarations.DeclarationStore;
import org.scmt.daemon.master.ledger.Announcement;
import org.scmt.daemon.master.ledger.Ledger;
import org.scmt.daemon.master.ledger.StepId;
import org.scmt.daemon.master.ledger.StepRun;
import org.scmt.daemon.master.ledger.Trial;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.Installs;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.master.users.User;
import org.scmt.daemon.master.users.Users;
import org.scmt.daemon.monitoring.alerts.Silences;
import org.scmt.daemon.monitoring.delivery.Outbox;
import org.scmt.daemon.nodes.backlog.NodeOperation;
import org.scmt.daemon.nodes.backlog.UpkeepQueue;
import org.scmt.daemon.nodes.backlog.UpkeepRequest;
import org.scmt.daemon.nodes.devices.Admission;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.devices.Facts;
import org.scmt.daemon.nodes.devices.GroupRule;
import org.scmt.daemon.nodes.devices.KeyGeneration;
import org.scmt.daemon.nodes.devices.NodeLabels;
import org.scmt.daemon.nodes.devices.Presets;
import org.scmt.daemon.operations.upkeep.NodeRecords;
import org.scmt.daemon.rpc.access.BrowserSessions;
import org.scmt.daemon.rpc.access.Caller;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.access.Tokens;
import org.scmt.invoked.Refusal;

/** What every store must do on every kind of database. Each test opens its stores twice, to see what lasted. */
abstract class StoresContract {
    static final String ODD = "Ünï'\"; DROP TABLE x; \\ 😀 ";

    Database database;
    EventLog events;
    Devices devices;

    /** Opens the database of this test, which is empty the first time. */
    abstract Database open() throws IOException;

    @BeforeEach
    void restart() throws IOException {
        close();
        database = open();
        events = new EventLog(database);
        devices = Fixtures.devices(database, events, () -> {});
    }

    @AfterEach
    void close() {
        if (database != null) {
            database.close();
        }
    }

    int enrol(int board) {
        devices.noteLease(new Mac(board), Ipv4.parse("10.46.0." + board));
        return devices.enrol(
                        new Mac(board),
                        "ssh-ed25519 K",
                        Facts.parse("cores 4\nrepository https://example.org:8443"),
                        address -> true)
                .id();
    }

    NodeRecords records() {
        return records(new Ledger(database));
    }

    NodeRecords records(Ledger ledger) {
        return new NodeRecords(database, devices, ledger, new KeyGeneration(database), Runnable::run, Fixtures.PLAN);
    }

    @Test
    void aRenumberingOrARemovalChangesEveryStoreOrNone() throws IOException {
        enrol(1);
        String target = Host.node(devices.all().get(0), Fixtures.PLAN).target();
        Ledger ledger = new Ledger(database);
        ledger.change(List.of(target), hostLedger -> hostLedger.withSetup("core", true));
        NodeRecords records = records(ledger);

        // The ledger is written last.
        database.write(sql -> sql.execute("ALTER TABLE setups RENAME TO gone"));
        assertThatThrownBy(() -> records.renumber(new Mac(1), 5)).isInstanceOf(JdbiException.class);
        assertThatThrownBy(() -> records.remove(new Mac(1), false)).isInstanceOf(JdbiException.class);
        database.write(sql -> sql.execute("ALTER TABLE gone RENAME TO setups"));
        for (Devices view : List.of(devices, Fixtures.devices(database, events, () -> {}))) {
            assertThat(view.all().get(0).label(Fixtures.PLAN)).isEqualTo("node-1");
        }

        records.renumber(new Mac(1), 5);
        assertThat(Fixtures.devices(database, events, () -> {}).all().get(0).label(Fixtures.PLAN))
                .isEqualTo("node-5");
        records.remove(new Mac(1), false);
        restart();
        assertThat(devices.all()).isEmpty();
        assertThat(new Ledger(database).hostLedgers()).isEmpty();
        assertThat(new KeyGeneration(database).current()).isEqualTo(1);
    }

    @Test
    void withUsersOnlyANamedBoardJoinsUnlessAWindowIsOpen() {
        AtomicBoolean hasUsers = new AtomicBoolean();
        Admission admission = new Admission(database, Optional::empty, hasUsers::get);
        devices = new Devices(database, events, Fixtures.PLAN, admission, () -> {});
        enrol(1);
        devices.recognise(new Mac(1), Fixtures.PLAN.address(1), Facts.UNKNOWN);
        devices.noteLease(new Mac(2), Ipv4.parse("10.46.0.2"));
        devices.noteLease(new Mac(3), Ipv4.parse("10.46.0.3"));
        Supplier<List<Boolean>> admitted = () ->
                Stream.of(1, 2, 3).map(board -> devices.admits(new Mac(board))).toList();
        assertThat(admitted.get()).containsExactly(true, true, true);

        hasUsers.set(true);
        devices.approve(new Mac(3));
        assertThat(admitted.get()).containsExactly(false, false, true);
        admission.openFor(Duration.ofMinutes(30));
        assertThat(admitted.get()).containsExactly(true, true, true);
        assertThat(new Admission(database, Optional::empty, () -> true).isOpen())
                .isTrue();
        admission.openFor(Duration.ZERO);
        assertThat(admitted.get()).containsExactly(false, false, true);
        assertThat(new Admission(database, () -> Optional.of(Settings.Admission.AUTO), () -> true).isOpen())
                .isTrue();
    }

    @Test
    void theBacklogLastsWhole() throws IOException {
        UpkeepQueue upkeepQueue = new UpkeepQueue(database, () -> {});
        UpkeepRequest swap = new UpkeepRequest(
                UpkeepRequest.Kind.RENUMBER,
                1,
                Duration.ofSeconds(5),
                true,
                List.of(new UpkeepRequest.Move(new Mac(2), 2, 65_000), new UpkeepRequest.Move(new Mac(1), 1, 2)));
        upkeepQueue.add(swap, List.of(new Mac(1), new Mac(2)));
        upkeepQueue.change(
                swap,
                List.of(new Mac(1)),
                operation -> operation.at(NodeOperation.Stage.WORKING).withBoot("b"));
        restart();
        assertThat(new UpkeepQueue(database, () -> {}).all())
                .hasSize(2)
                .containsExactlyInAnyOrderElementsOf(upkeepQueue.all());
    }

    @Test
    void devicesLastWhole() throws IOException {
        enrol(1);
        devices.setHealth(new Mac(1), Health.UP);
        devices.noteLease(new Mac(2), Ipv4.parse("10.46.0.2"));
        List<Device> before = devices.all();
        restart();
        assertThat(devices.all()).hasSize(2).isEqualTo(before);
    }

    @Test
    void boardsThatEnrolAtOnceGetIdsOfTheirOwn() {
        List<CompletableFuture<Integer>> ids = IntStream.rangeClosed(1, 30)
                .mapToObj(board -> CompletableFuture.supplyAsync(() -> enrol(board), job -> new Thread(job).start()))
                .toList();
        assertThat(ids.stream().map(CompletableFuture::join).sorted())
                .isEqualTo(IntStream.rangeClosed(1, 30).boxed().toList());
    }

    @Test
    void aKnownBoardKeepsItsIdAndAFreedIdIsUsedAgain() throws IOException {
        IntStream.rangeClosed(1, 3).forEach(this::enrol);
        records().remove(new Mac(1), true);
        restart();
        assertThat(List.of(enrol(3), enrol(4), enrol(5))).containsExactly(3, 1, 4);
    }

    @Test
    void anAddressThatARemovedBoardStillHoldsIsNotGivenAway() {
        enrol(1);
        devices.noteLease(new Mac(1), Fixtures.PLAN.address(1));
        records().remove(new Mac(1), true);
        assertThat(enrol(2)).isEqualTo(2);
    }

    @Test
    void aRemovedBoardIsIgnoredUntilApproved() throws IOException {
        enrol(1);
        records().remove(new Mac(1), true);
        restart();
        devices.noteLease(new Mac(1), Ipv4.parse("10.46.0.9"));
        assertThat(devices.all()).isEmpty();
        assertThat(devices.approve(new Mac(1))).isTrue();
        assertThat(devices.all())
                .singleElement()
                .satisfies(device -> assertThat(device.lease()).hasToString("10.46.0.9"));
    }

    @Test
    void aLeaseTakesTheAddressFromWhoeverHadIt() {
        devices.noteLease(new Mac(1), Ipv4.parse("10.46.0.9"));
        devices.noteLease(new Mac(2), Ipv4.parse("10.46.0.9"));
        assertThat(devices.find(new Mac(1)).orElseThrow().lease()).isNull();
    }

    @Test
    void theDatabaseItselfRefusesADoubledId() {
        Devices rival = Fixtures.devices(database, events, () -> {});
        enrol(1);
        rival.noteLease(new Mac(2), Ipv4.parse("10.46.0.2"));
        assertThatThrownBy(() -> rival.enrol(new Mac(2), "k", Facts.UNKNOWN, address -> false))
                .isInstanceOf(JdbiException.class);
        assertThat(rival.find(new Mac(2)).orElseThrow().enrolment()).isNull();
    }

    @Test
    void theLedgerLastsWholeAndTellsNamesApartByEveryByte() throws IOException {
        Ledger ledger = new Ledger(database);
        List<StepRun> runs = Stream.of("10-a.sh", "10-A.sh", "10-ä.sh", "10-a.sh ")
                .map(name -> new StepRun(
                        new StepId("p", Trigger.DEVICE_INIT, "", name),
                        "d",
                        name.length() % 2,
                        Instant.ofEpochMilli(5),
                        Duration.ofMillis(6),
                        ODD))
                .toList();
        runs.forEach(run -> ledger.record(
                "t", run, hostLedger -> hostLedger.withSetup("p", true).withSetup("gone", false)));
        ledger.change(
                List.of("t"),
                hostLedger -> hostLedger
                        .without("gone")
                        .withTrial(runs.get(2).id(), new Trial("v", true))
                        .announcing(new Announcement("p", "n", 2, 1, "node-1", Fixtures.PLAN.address(1), "m")));
        assertThat(ledger.runs("t")).containsExactlyInAnyOrderElementsOf(runs);
        ledger.changeDurably(
                List.of("t"),
                hostLedger -> hostLedger.voiding((id, outcome) -> id.step().equals("10-A.sh")));
        restart();
        assertThat(new Ledger(database).hostLedgers()).isEqualTo(ledger.hostLedgers());
    }

    @Test
    void installsLastWhole() throws IOException {
        List<Install> saved = List.of(
                new Install(
                        "a",
                        Install.DesiredState.INSTALLED,
                        Map.of("x", ODD, "y", ""),
                        Map.of("x", new ApplyCalls.Reference(ODD, true)),
                        NodeScope.ofNodes(List.of("master", "key"))),
                new Install("A", Install.DesiredState.PURGED, Map.of(), NodeScope.EVERYWHERE),
                new Install("b", Install.DesiredState.INSTALLED, Map.of(), new NodeScope(List.of())));
        new Installs(database, () -> {}).save(saved);
        restart();
        assertThat(new Installs(database, () -> {}).all().values()).containsExactlyInAnyOrderElementsOf(saved);
    }

    @Test
    void eventsKeepTheirOrderAndText() throws IOException {
        events.add(EventLog.Kind.STEP_FAILED, "node-1", ODD);
        restart();
        events.add(EventLog.Kind.WARNING, null, "second");
        assertThat(events.between(0, events.latest()).stream()
                        .map(event -> event.kind() + " " + event.node() + " " + event.message()))
                .containsExactly("step-failed node-1 " + ODD, "warning null second");
    }

    @Test
    void aTokenLastsAsAHashUntilItIsRevoked(@TempDir Path root) throws IOException {
        String token = new Tokens(new Layout(root), database)
                .create("Ada", Role.VIEWER)
                .token();
        restart();
        Tokens tokens = new Tokens(new Layout(root), database);
        assertThat(tokens.callerOf(token)).contains(new Caller("ada", Role.VIEWER, null));
        assertThat(database.read(sql -> sql.createQuery("SELECT * FROM tokens")
                                .mapToMap()
                                .list())
                        .toString())
                .doesNotContain(token);
        tokens.revoke("ada");
        assertThat(tokens.callerOf(token)).isEmpty();
        assertThat(new Tokens(new Layout(root), database).callerOf(token)).isEmpty();
    }

    @Test
    void anHeirTakesTheIdAndGivesUpItsOwn() throws IOException {
        IntStream.rangeClosed(1, 2).forEach(this::enrol);
        records().replace(new Mac(1), new Mac(2));
        restart();
        assertThat(List.of(enrol(2), enrol(3))).containsExactly(1, 2);
        assertThat(devices.find(new Mac(1))).isEmpty();
    }

    @Test
    void aFloodOfStrangersIsRefusedUntilOneHasLeft() {
        IntStream.rangeClosed(1, Devices.MAX_WITHOUT_ID)
                .forEach(board -> devices.noteLease(
                        new Mac(board), Ipv4.parse("10.46.100.0").plus(board)));
        assertThatThrownBy(() -> devices.noteLease(new Mac(9999), Ipv4.parse("10.46.0.1")))
                .hasMessageContaining("wait for their first login");
        devices.setHealth(new Mac(7), Health.DOWN);
        devices.noteLease(new Mac(9999), Ipv4.parse("10.46.0.1"));
        assertThat(devices.all())
                .hasSize(Devices.MAX_WITHOUT_ID)
                .noneMatch(device -> device.mac().bits() == 7);
    }

    @Test
    void theTablesOfANewerReleaseAreRefused() {
        database.write(sql -> sql.execute(
                "INSERT INTO flyway_schema_history (installed_rank, version, description, type, script, installed_by, execution_time, success)"
                        + " VALUES (999, '999', 'later', 'SQL', 'V999__later.sql', 'x', 0, TRUE)"));
        assertThatThrownBy(this::restart).isInstanceOf(Refusal.class).hasMessageContaining("earlier SCMT");
    }

    @Test
    void marksStayWithANodeThroughANewCardANewBoardAndANewId() throws IOException {
        enrol(1);
        devices.mark(
                devices.all(),
                labels -> labels.withDrained(true).withGroup("a", true).withGroup("b", true));
        enrol(1);
        records().replace(new Mac(1), new Mac(2));
        records().renumber(new Mac(2), 7);
        restart();
        assertThat(devices.all().get(0).label(Fixtures.PLAN)).isEqualTo("node-7");
        assertThat(devices.all().get(0).labels()).isEqualTo(new NodeLabels(true, new TreeSet<>(Set.of("a", "b"))));
        enrol(3);
        assertThatThrownBy(() -> records().renumber(new Mac(3), 7)).hasMessageContaining("node-7 still has");
    }

    @Test
    void aUsersNumberIsNeverGivenToAnother() throws IOException {
        Users users = new Users(database, () -> {});
        users.save(users.planAdding(Map.of("ada", List.of("k 1", "k 2")), Set.of(3001)));
        users.save(users.planAdding(Map.of("bo", List.of()), Set.of()));
        users.save(users.planRemoving(List.of("bo"), true));
        restart();
        Users later = new Users(database, () -> {});
        later.save(later.planAdding(Map.of("ada", List.of(), "cy", List.of()), Set.of()));
        assertThat(later.all())
                .map(User::line)
                .containsExactly("ada\t3002\tpresent\t2\tk 1\tk 2", "bo\t3003\tpurged\t1", "cy\t3004\tpresent\t1");
    }

    @Test
    void usageIsCountedOnceAcrossRestartsAndRotations(@TempDir Path folder) throws IOException {
        Path log = folder.resolve("ended");
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        DateTimeFormatter time =
                DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ssZ").withZone(ZoneOffset.ofHours(2));
        BiFunction<Integer, String, String> halfAnHour = (id, name) ->
                "JobId=%d UserId=(0) Name=%s JobState=COMPLETED SubmitTime=%s StartTime=%s EndTime=%s NodeList=node-1 ProcCnt=4 ExitCode=0:0\n"
                        .formatted(
                                id,
                                name,
                                time.format(now.minusSeconds(1900)),
                                time.format(now.minusSeconds(1800)),
                                time.format(now));
        Outbox absent = new Outbox(Outbox.Topic.JOB, database, events, "c", address -> Optional.empty());
        absent.close();
        BatchStores batch = BatchStores.open(database, folder, absent, () -> {});
        Sweep sweep =
                batch.sweeps().begin(new SubmissionInfo("root", "class", "", "", now.minusSeconds(1810)), "/p", 12);
        batch.sweeps().hear(new SweepCalls.Report(1, 1, "s", 0, 0, 11, 1, List.of(), "failed", null), JobState.FAILED);
        Supplier<Usage> started = () -> new Usage(database, new EndedJobs(log), batch, new Users(database, () -> {}));

        Files.writeString(log, halfAnHour.apply(1, "plain") + "JobId=2 User");
        Usage usage = started.get();
        usage.catchUp();
        Files.writeString(log, halfAnHour.apply(1, "plain") + halfAnHour.apply(2, SlurmName.of(sweep)));
        Files.move(log, folder.resolve("ended.1"));
        Files.writeString(
                log,
                halfAnHour.apply(3, SlurmName.of(sweep))
                        + halfAnHour.apply(4, "plain").replace("node-1", "(null)"));
        usage.catchUp();
        UsageReport day = new UsageReport(usage, batch.sweeps(), now.minusSeconds(86_400), now);
        List<UsageInfo> whole = List.of(
                new UsageInfo("root", "class", 4, 12, 10, 10), new UsageInfo("root", "default", 2, 1, 100, 100));
        assertThat(day.byUserAndQueue()).isEqualTo(whole);
        started.get().catchUp();
        assertThat(day.byUserAndQueue()).isEqualTo(whole);
        assertThat(day.coresInUse().values()).endsWith(0.0, 12.0, 12.0);
        assertThat(new UsageReport(usage, batch.sweeps(), now.minusSeconds(900), now).byUserAndQueue())
                .map(UsageInfo::coreHours)
                .containsExactly(2.0, 1.0);
    }

    @Test
    void jobsSweepsQueuesAndTheirMailLastWhole(@TempDir Path outputs) throws IOException {
        List<String> mails = new CopyOnWriteArrayList<>();
        SubmissionInfo info = new SubmissionInfo(
                System.getProperty("user.name"), "class", ODD, "ada@example.org", Instant.ofEpochMilli(5));
        Outbox absent = new Outbox(Outbox.Topic.JOB, database, events, "c", address -> Optional.empty());
        absent.close();
        BatchStores batch = BatchStores.open(database, outputs, absent, () -> {});
        JobQueue queue = new JobQueue(
                "class",
                3,
                0,
                Duration.ofMinutes(10),
                new JobQueue.Limits(Duration.ofMinutes(1), Duration.ofHours(2), 6));
        batch.queues().save(queue);
        ResourceRequest resources = new ResourceRequest(
                4,
                2,
                new ResourceRequest.Spread(1, 2, 3, true),
                new ResourceRequest.Memory(5, 6),
                new ResourceRequest.Where("a|b", List.of("node-1"), List.of("node-2")));
        JobOptions options = new JobOptions(
                resources,
                90,
                "@left",
                List.of(7),
                new JobOptions.OutputFiles(ODD, "o", "e", true),
                List.of("--comment=" + ODD),
                9);
        String environment = "A".repeat(300_000);
        BatchJob open =
                batch.jobs().add(info, new BatchJob.Work(List.of(ODD, "", ""), "/" + ODD, 1, options), environment);
        BatchJob second =
                batch.jobs().add(info, new BatchJob.Work(List.of("true"), "/", 1, JobOptions.ofTasks(1)), "secret");
        Fixtures.write(batch.outputs().attempts().of(second.id()).resolve("start-9"), "");
        BatchJob ended = new JobEndings(batch.outputs())
                .after(
                        second.handedOver(9),
                        new Slurm.Ending(
                                9,
                                "",
                                0,
                                "FAILED",
                                3,
                                "node-1",
                                1,
                                null,
                                Instant.ofEpochSecond(6),
                                Instant.ofEpochSecond(7)));
        batch.jobs().change(Map.of(second, ended));
        Sweep sweep = batch.sweeps().begin(info, "/" + ODD + ".pln", 12);
        new Policies(database).set(List.of(Fixtures.MASTER), "joblimit 3 # " + ODD);

        restart();
        try (Outbox outbox = new Outbox(
                Outbox.Topic.JOB,
                database,
                events,
                "c",
                address -> Optional.of(Fixtures.channel((subject, body) -> mails.add(address + subject))))) {
            batch = BatchStores.open(database, outputs, outbox, () -> {});
            outbox.wake();
            await().until(() -> !mails.isEmpty());
        }
        assertThat(mails).containsExactly("ada@example.org[c] Job 2 failed: " + ODD);
        assertThat(batch.jobs().open()).containsExactly(open);
        assertThat(batch.jobs().environmentOf(open)).isEqualTo(environment);
        assertThat(batch.jobs().environmentOf(ended)).isEmpty();
        assertThat(batch.jobs().ended("", "class").limit(5)).containsExactly(ended);
        assertThat(batch.jobs().ended("someone", "").limit(5)).isEmpty();
        assertThat(batch.sweeps().all()).containsExactly(sweep);
        assertThat(batch.queues().all()).containsExactly(queue, JobQueue.fresh("default"));
        assertThat(new Policies(database).of(Fixtures.MASTER).orElseThrow().text())
                .endsWith(ODD);
    }

    @Test
    void frameworksWithTheirTasksAndUpdatesComeBackFromADump(@TempDir Path folder) throws IOException {
        Supplier<BatchStores> open =
                () -> BatchStores.open(database, folder.resolve("jobs"), Fixtures.idleOutbox(database), () -> {});
        BatchStores batch = open.get();
        String user = System.getProperty("user.name");
        Framework.Terms terms = new Framework.Terms("default", "/" + ODD, 2, 3);
        Framework framework = batch.frameworks().register(user, "f", terms);
        JobOptions options = JobOptions.of(new Portion("node-1", 2, 30).asRequest(), Duration.ZERO);
        BatchJob task = batch.jobs()
                .add(
                        new SubmissionInfo(user, "default", ODD, "", Instant.EPOCH),
                        new BatchJob.Work(List.of("true"), "/", 0, options, framework.id()),
                        "");
        Dump dump = new Dump(folder.resolve("dump"));
        dump.takeFrom(database);
        batch.frameworks().remove(framework);
        assertThat(batch.updates().countOf(framework)).isZero();
        Framework namesake = open.get().frameworks().register(user, "f", terms);
        assertThat(batch.jobs().tasksOf(namesake)).isEmpty();

        dump.putInto(database);
        restart();
        batch = open.get();
        assertThat(batch.frameworks().all()).containsExactly(framework);
        assertThat(batch.jobs().tasksOf(framework)).containsExactly(task);
        batch.jobs().cancel(List.of(task.id()), "Why.");
        assertThat(batch.updates().unconfirmed(framework).updates())
                .containsExactly(
                        new FrameworkCalls.TaskInfo(1, ODD, "queued", "node-1", 2, 30, null, null),
                        new FrameworkCalls.TaskInfo(1, ODD, "cancelled", "node-1", 2, 30, null, "Why."));
    }

    @Test
    void aDumpGoesToTheEmbeddedKindAndBackWithEveryByte(@TempDir Path folder) throws IOException {
        enrol(1);
        events.add(EventLog.Kind.WARNING, null, ODD);
        new Ledger(database).change(List.of("node:1"), hostLedger -> hostLedger.withSetup("core", true));
        List<Device> before = devices.all();
        Dump first = new Dump(folder.resolve("first"));
        first.takeFrom(database);
        enrol(2);
        Dump second = new Dump(folder.resolve("second"));
        try (Database other = Database.embedded(folder.resolve("other"))) {
            first.putInto(other);
            second.takeFrom(other);
        }
        second.putInto(database);
        restart();
        assertThat(devices.all()).isEqualTo(before);
        assertThat(events.between(0, 99)).map(EventInfo::message).last().isEqualTo(ODD);
        assertThat(new Ledger(database).page("node:1").hasPassed("core")).isTrue();
    }

    @Test
    void aDumpIsOfOneMomentWhileOthersWrite(@TempDir Path folder) throws IOException {
        AtomicBoolean going = new AtomicBoolean(true);
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            for (int round = 0; going.get(); round++) {
                int number = round;
                database.write(sql -> {
                    sql.execute("REPLACE INTO benchmark_scores VALUES (1, 's', 't', ?, TRUE)", number);
                    sql.execute("REPLACE INTO write_test VALUES (1, ?)", number);
                });
            }
        });
        try (Database other = Database.embedded(folder.resolve("other"))) {
            for (int round = 0; round < 10; round++) {
                Dump dump = new Dump(folder.resolve("dump"));
                dump.takeFrom(database);
                dump.putInto(other);
                List<Long> apart = other.read(
                        sql -> sql.select("SELECT written FROM write_test, benchmark_scores WHERE written <> score")
                                .mapTo(long.class)
                                .list());
                assertThat(apart).isEmpty();
            }
        } finally {
            going.set(false);
            writer.join();
        }
    }

    @Test
    void aStaticAddressIsNeverALeaseAndWaitsForApprovalAlsoAfterARestart() {
        Mac board = Mac.parse("02:00:00:00:0a:01");
        Mac leased = Mac.parse("02:00:00:00:0a:02");
        Ipv4 address = Ipv4.parse("10.46.0.20");
        devices.noteLease(leased, address);
        assertThat(devices.hear(leased, address)).isFalse();
        assertThat(devices.hear(board, address)).isTrue();
        assertThat(devices.hear(board, address)).isFalse();

        Devices restarted = Fixtures.devices(database, events, () -> {});
        assertThat(restarted.find(leased).orElseThrow().addresses(Fixtures.PLAN))
                .containsExactly(address);
        assertThat(restarted.find(board).orElseThrow().addresses(Fixtures.PLAN)).isEmpty();
        assertThat(restarted.admits(board)).isFalse();
        restarted.forgetStatic(board);
        assertThat(restarted.find(board)).isEmpty();
        restarted.hear(board, address);
        restarted.approve(board);
        restarted.forgetStatic(board);
        assertThat(restarted.find(board).orElseThrow().isStatic()).isTrue();
        restarted.noteLease(board, address.plus(1));
        assertThat(restarted.find(board).orElseThrow().admissionState()).isEqualTo(Device.AdmissionState.ADMITTED);
    }

    @Test
    void endedJobsComeByTheirEndAndKeepTheirCommand(@TempDir Path outputs) {
        String user = System.getProperty("user.name");
        String command = "echo line\n".repeat(500);
        Instant start = Instant.parse("2026-01-01T00:00:00Z");
        try (Outbox outbox = new Outbox(Outbox.Topic.JOB, database, events, "scmt", address -> Optional.empty())) {
            BatchStores batch = BatchStores.open(database, outputs, outbox, () -> {});
            Map<BatchJob, BatchJob> endings = new HashMap<>();
            for (int id = 1; id <= 250; id++) {
                BatchJob job = batch.jobs()
                        .add(
                                new SubmissionInfo(user, id % 2 == 0 ? "even" : "odd", "", "", start),
                                new BatchJob.Work(List.of(command), "/", 0, JobOptions.ofTasks(1)),
                                "");
                Instant end = start.plusSeconds(id == 1 ? 1000 : id / 40);
                endings.put(
                        job,
                        new BatchJob(
                                id,
                                job.info(),
                                job.work(),
                                new BatchJob.Run(JobState.DONE, 0, 0, "", start, end, 0, "")));
            }
            batch.jobs().change(endings);

            assertThat(batch.jobs().ended("", "").map(BatchJob::id))
                    .containsExactlyElementsOf(IntStream.concat(
                                    IntStream.of(1), IntStream.range(0, 249).map(at -> 250 - at))
                            .boxed()
                            .toList());
            assertThat(batch.jobs().ended(user, "even")).hasSize(125);
            assertThat(batch.jobs().all()).hasSize(250);
            assertThat(batch.jobs().get(7).work().words()).containsExactly(command);
        }
    }

    @Test
    void aNodesEventsAreFoundBehindAnyNumberOfOthers() {
        events.add(EventLog.Kind.CONNECTED, "node-1", "first");
        IntStream.range(0, 320).forEach(number -> events.add(EventLog.Kind.WARNING, "node-2", "other " + number));

        assertThat(events.newestFirst("node-1").map(EventInfo::message)).containsExactly("first");
        assertThat(events.newestFirst("node-2")).hasSize(320);
        assertThat(events.newestFirst(null).map(EventInfo::message))
                .hasSize(321)
                .startsWith("other 319")
                .endsWith("first");
    }

    @Test
    void aSweepsLatestCountsOutlastARestart() {
        try (Outbox outbox = new Outbox(Outbox.Topic.JOB, database, events, "scmt", address -> Optional.empty())) {
            try (Sweeps sweeps = new Sweeps(database, outbox, () -> {})) {
                sweeps.begin(new SubmissionInfo("root", "default", "", "", Instant.now()), "/p", 30);
                sweeps.hear(
                        new SweepCalls.Report(1, 1, "s", 18, 0, 10, 2, List.of(), "running", null), JobState.RUNNING);
            }

            assertThat(new Sweeps(database, outbox, () -> {}).get(1).tally())
                    .isEqualTo(new Sweep.Tally(JobState.RUNNING, 10, 2, ""));
        }
    }

    @Test
    void aLoginOutlastsARestartButNotItsTokenOrALogOut(@TempDir Path root) throws IOException {
        Tokens tokens = new Tokens(new Layout(root), database);
        BrowserSessions sessions = new BrowserSessions(tokens, database);
        List<String> cookies = Stream.of("stays", "leaves", "revoked")
                .map(name -> BrowserSessions.cookieFor(sessions.begin(
                        tokens.callerOf(tokens.create(name, Role.VIEWER).token())
                                .orElseThrow())))
                .toList();
        sessions.end(cookies.get(1));
        tokens.revoke("revoked");
        tokens.create("revoked", Role.ADMIN);

        restart();

        BrowserSessions later = new BrowserSessions(new Tokens(new Layout(root), database), database);
        assertThat(cookies.stream()
                        .flatMap(cookie -> later.callerOf(cookie).stream())
                        .map(Caller::name))
                .containsExactly("stays");
        assertThat(database.<String>read(sql ->
                        sql.select("SELECT * FROM logins").mapToMap().list().toString()))
                .doesNotContain(cookies);
    }

    @Test
    void aPolicyAndASilenceStayWithTheirNodeWhateverElseChanges() throws IOException {
        enrol(1);
        Supplier<Host> node = () -> Host.node(devices.all().get(0), Fixtures.PLAN);
        new Policies(database).set(List.of(node.get()), "joblimit 3");
        new Silences(database, devices::namesByKey)
                .add(null, List.of("node-1"), Instant.now().plusSeconds(600));

        devices.noteLease(new Mac(2), Ipv4.parse("10.46.0.2"));
        devices.followCard(devices.all().get(0), new Mac(2));
        records().renumber(new Mac(2), 5);
        records().replace(new Mac(2), new Mac(3));
        enrol(3);
        restart();

        assertThat(node.get()).extracting(Host::name, Host::mac).containsExactly("node-5", new Mac(3).toString());
        assertThat(new Policies(database).of(node.get())).isPresent();
        assertThat(new Silences(database, devices::namesByKey).list())
                .map(AlertSetup.Silence::nodes)
                .containsExactly("node-5");
        enrol(4);
        assertThat(new Policies(database).of(node.get())).isEmpty();
    }

    @Test
    void declarationsAndPresetsAreKeptByteForByte() throws IOException {
        byte[] bytes = new byte[512 * 1024];
        new Random(1).nextBytes(bytes);
        NodeScope scope = NodeScope.ofNodes(List.of("key"));
        List<Declaration> declared = List.of(
                new Declaration.OfFile(
                        "/Ä b",
                        scope,
                        Declaration.Content.of(bytes, false, Declaration.Source.FILE, ODD),
                        04750,
                        "a:b",
                        "cron"),
                new Declaration.OfFile(
                        "/ä b",
                        NodeScope.EVERYWHERE,
                        Declaration.Content.of(new byte[0], true, Declaration.Source.TEXT, ""),
                        0,
                        "root",
                        ""),
                new Declaration.OfPackage("g++", scope),
                new Declaration.OfService("a@b", scope, true),
                new Declaration.OfService("a@b", NodeScope.EVERYWHERE, false));
        Presets presets = new Presets(
                Map.of(new Mac(9), new Presets.Expected("key", 7, Set.of("a", "b"))),
                Map.of("pi", GroupRule.parse("model=*Pi 5*")));

        new DeclarationStore(database, () -> {})
                .save(declared.stream().collect(Collectors.groupingBy(Declaration::label)));
        TransactionPart.commit(database, devices.arranging(presets, device -> Set.of()));
        restart();

        assertThat(new DeclarationStore(database, () -> {}).current().all()).isEqualTo(declared);
        assertThat(devices.presets()).isEqualTo(presets);
    }
}
