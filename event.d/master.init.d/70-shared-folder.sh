#!/bin/bash
# Starts the server of /cluster. Who may mount it follows the list of nodes.
# time-limit: 86400
source "$SCMT_LIB"

if [[ $SCMT_SHARED_MODE == replicated ]]; then
    bash /usr/share/scmt/moosefs/switch-on.sh "$SCMT_MASTER_IP" "$SCMT_NETWORK" "$SCMT_OWN_IP" "$SCMT_PEER_IP" "$(cluster_addresses "$SCMT_NODES_FILE")"
    exit
fi

[[ ! -e $SCMT_STATE_DIR/standby/moosefs && ! -e /var/lib/scmt-shared/plan ]] || bash /usr/share/scmt/moosefs/switch-off.sh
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
