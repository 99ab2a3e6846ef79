#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/moosefs.sh"

if [[ $SCMT_SHARED_MODE == nfs && ! $(package_manager) && ! -e /etc/systemd/system/cluster.automount ]]; then
    finding "It has no /cluster, and so no homes for the users." \
        "Install its system's NFS client (mount.nfs4), then run: scmt retry $SCMT_NODE_NAME --all-steps"
elif [[ $SCMT_SHARED_MODE == replicated && $(package_manager) != apt ]]; then
    finding "It has no /cluster, and so no homes for the users." "Only systems with apt can mount a replicated /cluster."
elif has_moosefs_mount && ! is_running "$SHARED_MOUNT"; then
    finding "It has not mounted /cluster." "There, read 'journalctl -u scmt-shared-mount', then run: systemctl restart scmt-shared-mount"
fi
