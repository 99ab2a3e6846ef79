package org.scmt.daemon.base.config;

import java.util.List;
import java.util.Optional;
import org.scmt.api.base.Ipv4;

/**
 * Assigns the addresses. Node N has the master's address plus N. The DHCP pool for new boards is below the master or,
 * if there is no room, at the top of the network. A large network has both.
 */
public record AddressPlan(Subnet network, Ipv4 master, String nodePrefix, Settings.DhcpServer server) {
    private static final int BLOCK = 256;
    private static final int SECOND_POOL = 8 * BLOCK;

    /** A range of addresses for new boards. */
    public record Pool(Ipv4 first, Ipv4 last) {
        boolean has(Ipv4 address) {
            return first.bits() <= address.bits() && address.bits() <= last.bits();
        }
    }

    public String name(int id) {
        return nodePrefix + id;
    }

    public Ipv4 address(int id) {
        return master.plus(id);
    }

    /** Whether nodes get their addresses from this plan, and not from an external DHCP server. */
    public boolean reserves() {
        return server != Settings.DhcpServer.EXTERNAL;
    }

    public int highestId() {
        if (!reserves()) {
            return (int) network.size() - 3;
        }
        long lastForNodes = poolIsBelowMaster()
                ? secondPool()
                        .map(pool -> pool.first().plus(-1))
                        .orElse(lastUsable())
                        .bits()
                : poolFirst().bits() - 1;
        return (int) Math.max(0, lastForNodes - master.bits());
    }

    public Ipv4 poolFirst() {
        return poolIsBelowMaster()
                ? network.address().plus(1)
                : lastUsable().plus(1 - Math.min(BLOCK - 2, network.size() / 4));
    }

    public Ipv4 poolLast() {
        return poolIsBelowMaster() ? network.address().plus(Math.min(BLOCK - 2, masterOffset() - 1)) : lastUsable();
    }

    /** Lets more than 254 boards join at once. It takes at most an eighth of the nodes' addresses. */
    public Optional<Pool> secondPool() {
        return poolIsBelowMaster() && lastUsable().bits() - master.bits() >= 8 * SECOND_POOL
                ? Optional.of(new Pool(lastUsable().plus(1 - SECOND_POOL), lastUsable()))
                : Optional.empty();
    }

    public boolean isInPool(Ipv4 address) {
        return new Pool(poolFirst(), poolLast()).has(address)
                || secondPool().filter(pool -> pool.has(address)).isPresent();
    }

    /** Returns the two masters' own addresses, besides the floating one. Empty if the network is too small. */
    public List<Ipv4> ownAddresses() {
        return reserves() && network.size() >= 4 * BLOCK
                ? List.of(lastUsable().plus(2), lastUsable().plus(3))
                : List.of();
    }

    /** Returns the other master's own address. One master's address ends in 1, and the other's in 2. */
    public static Ipv4 peerOf(Ipv4 own) {
        return own.plus(own.bits() % 2 == 1 ? 1 : -1);
    }

    private boolean poolIsBelowMaster() {
        return masterOffset() > Math.min(32, network.size() / 4);
    }

    private long masterOffset() {
        return master.bits() - network.address().bits();
    }

    /** In a large network, the last block is reserved for masters. */
    private Ipv4 lastUsable() {
        return network.address().plus(network.size() - 1 - (network.size() >= 4 * BLOCK ? BLOCK : 1));
    }
}
