package org.scmt.daemon.remote.tree;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.remote.relay.Peer;

/**
 * Collects one command's different outputs from the tree. Each node tells its output's checksum over its own session, so a relay
 * cannot change it. What does not arrive comes over that session too.
 */
public final class OutputMerge implements AutoCloseable {
    private static final Pattern PIECE = Pattern.compile("([0-9a-f]{64})\t([0-9]{1,3})\t([A-Za-z0-9+/=]+)");
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    /** Outputs that differ this much gain nothing from the tree. */
    private static final int MOST_CHARACTERS = 2 * 1024 * 1024;

    private final List<String> filter;
    private final Predicate<Peer> inTree;
    private final Runnable whenClosed;
    private final Map<String, SortedMap<Integer, String>> pieces = new HashMap<>();
    private final Map<String, byte[]> checked = new HashMap<>();
    private int characters;
    private boolean givenUp;

    OutputMerge(List<String> filter, Predicate<Peer> inTree, Runnable whenClosed) {
        this.filter = filter;
        this.inTree = inTree;
        this.whenClosed = whenClosed;
    }

    public synchronized boolean takes(Peer peer) {
        return !givenUp && inTree.test(peer);
    }

    public MergedCommand start(Peer peer, String account, List<String> words, Duration limit) throws IOException {
        return new MergedCommand(peer.shells().startFiltered(account, words, filter, limit), this);
    }

    synchronized void hear(String fields) {
        Matcher piece = PIECE.matcher(fields);
        if (!givenUp && piece.matches() && !checked.containsKey(piece.group(1))) {
            SortedMap<Integer, String> known = pieces.computeIfAbsent(piece.group(1), sum -> new TreeMap<>());
            if (known.putIfAbsent(Integer.parseInt(piece.group(2)), piece.group(3)) == null) {
                characters += fields.length();
                givenUp = characters > MOST_CHARACTERS;
                notifyAll();
            }
        }
    }

    /** Waits for the output that has this checksum and this many pieces. Empty if the node must send it. */
    synchronized Optional<byte[]> await(String sha256, int count) throws InterruptedIOException {
        Deadline deadline = Deadline.after(PATIENCE);
        while (!givenUp && !checked.containsKey(sha256)) {
            if (pieces.getOrDefault(sha256, Collections.emptySortedMap()).size() >= count || deadline.hasPassed()) {
                givenUp = !check(sha256);
                notifyAll();
            } else {
                try {
                    wait(deadline.remaining().toMillis() + 1);
                } catch (InterruptedException e) {
                    throw new InterruptedIOException();
                }
            }
        }
        return Optional.ofNullable(checked.get(sha256));
    }

    private boolean check(String sha256) {
        Collection<String> parts =
                pieces.getOrDefault(sha256, Collections.emptySortedMap()).values();
        try {
            byte[] output = Base64.getDecoder().decode(String.join("", parts));
            if (DigestUtils.sha256Hex(output).equals(sha256)) {
                checked.put(sha256, output);
                pieces.remove(sha256);
            }
        } catch (IllegalArgumentException e) {
            // A relay has changed it.
        }
        return checked.containsKey(sha256);
    }

    @Override
    public void close() {
        whenClosed.run();
    }
}
