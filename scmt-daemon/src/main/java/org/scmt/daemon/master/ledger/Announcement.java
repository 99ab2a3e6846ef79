package org.scmt.daemon.master.ledger;

import org.scmt.api.base.Ipv4;

/**
 * Records that an owner's master.newnode.d steps ran for a node, so master.removenode.d must run when the node stops
 * being a member. It stores the node's names, because the node may be gone by then.
 */
public record Announcement(String owner, String node, int upCount, int id, String name, Ipv4 address, String mac) {}
