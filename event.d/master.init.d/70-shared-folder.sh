#!/bin/bash
# Starts the server of /cluster. Who may mount it follows the list of nodes.
source "$SCMT_LIB"

mkdir -p /cluster/home
if [[ $SCMT_SHARED_MODE == nfs ]]; then
    systemctl --quiet enable nfs-server.service
    is_running nfs-server.service || systemctl start nfs-server.service ||
        fail "The NFS server does not start; this kernel may lack it. See 'journalctl -u nfs-server'." \
            "If something else shares /cluster, set shared.mode to external in /etc/scmt/scmt.yaml."
elif [[ -e /etc/exports.d/scmt.exports ]]; then
    rm /etc/exports.d/scmt.exports
    exportfs -ra || true
fi
