#!/bin/bash
# Fails unless this master may go on without the other one's consent.
# shellcheck source=SCRIPTDIR/common.sh
source /usr/share/scmt/replica/common.sh

read_addresses
if ! has_complete_copy || [[ $(own_state) == *@(unreadable|unsynced) ]]; then
    fail 'This master has no whole copy of the database. Bring the other back, or restore a backup on a new master.'
fi
for address in "$PEER_IP" "$CLUSTER_IP"; do
    is_unused "$address" ||
        fail "The other master is running, or $INTERFACE has no cable. Wait a minute, or switch that master off first."
done
