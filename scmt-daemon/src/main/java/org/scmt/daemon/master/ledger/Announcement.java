package org.scmt.daemon.master.ledger;

import org.scmt.api.base.Ipv4;

/**
 * An owner's master steps were told that a node became a member, and are owed word when it stops
 * being one. It keeps the node's names, since the node may be gone by then.
 */
public record Announcement(String owner, String node, int upCount, int id, String name, Ipv4 address, String mac) {}
