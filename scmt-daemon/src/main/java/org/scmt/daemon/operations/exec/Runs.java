package org.scmt.daemon.operations.exec;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import org.scmt.api.operations.RunItem;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.remote.relay.Chains;
import org.scmt.daemon.remote.relay.InputSpool;
import org.scmt.daemon.remote.tree.OutputMerge;
import org.scmt.daemon.remote.tree.RelayTree;
import org.scmt.invoked.Refusal;

/** The active runs, so that input that arrives on another connection can find its run. */
public final class Runs {

    private final Path spool;
    private final Chains chains;
    private final RelayTree tree;

    private final ExecutorService threads = Timers.elastic("run");
    private final Map<Key, Run> running = new ConcurrentHashMap<>();

    private final Set<String> usedHosts = ConcurrentHashMap.newKeySet();

    private record Key(String owner, String id) {}

    /** Input is kept in that directory while it is needed. */
    public Runs(Path spool, Chains chains, RelayTree tree) {
        this.tree = tree;
        this.chains = chains;
        this.spool = spool;
    }

    /** Returns once the run has ended on every node. It ends soon after it is no longer wanted. */
    public void perform(
            String owner, RunRequest request, List<String> skipped, RunNews news, BooleanSupplier stillWanted) {
        Key key = new Key(owner, Long.toHexString(ThreadLocalRandom.current().nextLong()));
        try (InputSpool input = new InputSpool(spool);
                OutputMerge merge = tree.newMerge()) {
            Run run = new Run(request, input, chains, merge, news, threads);
            running.put(key, run);
            usedHosts.addAll(request.hostNames());
            news.accept(RunItem.of(new RunItem.Begun(key.id(), request.hostNames(), skipped)));
            run.perform(stillWanted);
        } finally {
            running.remove(key);
        }
    }

    /** The hosts of the runs that are active, or have begun since the last call. */
    public Set<String> takeHostsInUse() {
        Set<String> hosts = new HashSet<>(usedHosts);
        usedHosts.removeAll(hosts);
        running.values().forEach(run -> hosts.addAll(run.hostNames()));
        return hosts;
    }

    public void feed(String owner, String id, byte[] bytes, boolean last) {
        Optional.ofNullable(running.get(new Key(owner, id)))
                .orElseThrow(() -> Refusal.failed("That command takes no more input."))
                .feed(bytes, last);
    }
}
