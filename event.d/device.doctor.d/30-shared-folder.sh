#!/bin/bash
source "$SCMT_LIB"

if [[ $SCMT_SHARED_MODE == nfs && ! $(package_manager) && ! -e /etc/systemd/system/cluster.automount ]]; then
    finding "It has no /cluster, and so no homes for the users." \
        "Install its system's NFS client (mount.nfs4), then run: scmt retry $SCMT_NODE_NAME --all-steps"
fi
