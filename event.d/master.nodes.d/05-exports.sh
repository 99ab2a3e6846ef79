#!/bin/bash
# Exports /cluster to each node, and to no other address. First, so that no failure keeps a removed board in.
source "$SCMT_LIB"

# The old way is still in use while a move has failed.
[[ ! -e /var/lib/scmt-shared/plan ]] || bash /usr/share/scmt/moosefs/admit.sh "$(cluster_addresses "$SCMT_NODES_FILE")"
[[ $SCMT_SHARED_MODE == nfs || -e /etc/exports.d/scmt.exports ]] || exit 0

# The fixed fsid keeps handles valid on any file system. With /32, exportfs asks no name server.
awk 'BEGIN { print "# Written by SCMT; edits are overwritten." }
    { print "/cluster " $2 "/32(rw,sync,no_subtree_check,root_squash,fsid=7268)" }' "$SCMT_NODES_FILE" |
    put_file /etc/exports.d/scmt.exports
exportfs -ra
