package org.scmt.daemon.nodes.links;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.scmt.api.base.Mac;
import org.scmt.daemon.remote.ssh.Session;

/** The open links, by MAC. */
public final class Links {
    private final Map<Mac, Link> links = new ConcurrentHashMap<>();
    private final Set<Mac> newlyLinked = ConcurrentHashMap.newKeySet();

    public Optional<Link> find(Mac mac) {
        return Optional.ofNullable(links.get(mac)).filter(link -> link.session().isOpen());
    }

    public Set<Mac> macs() {
        return links.keySet().stream().filter(mac -> find(mac).isPresent()).collect(Collectors.toSet());
    }

    /** Whether the node's sshd has answered since the last call. A login counts, even if a step has ended it. */
    public boolean wasHeard(Mac mac) {
        boolean loggedIn = newlyLinked.remove(mac);
        return find(mac).filter(link -> link.session().wasHeard()).isPresent() || loggedIn;
    }

    /** Checks now, because the heartbeat takes seconds to notice that a board has gone. */
    public boolean answers(Mac mac) {
        try {
            Session session = find(mac).map(Link::session).orElse(null);
            return session != null
                    && session.run(List.of("true"), "", Duration.ofSeconds(4)).passed();
        } catch (IOException e) {
            return false;
        }
    }

    void add(Mac mac, Link link) {
        drop(mac);
        newlyLinked.add(mac);
        links.put(mac, link);
    }

    /** Closes the link. A step that was running over it has an unknown outcome, and will run again. */
    public void drop(Mac mac) {
        Link link = links.remove(mac);
        if (link != null) {
            link.close();
        }
    }
}
