# shellcheck shell=bash
source "$SCMT_DIR/helpers/firewall.sh"

# On the master: admits the cluster's hosts here, and tells the nodes which they are.
admit_cluster() {
    local hosts
    hosts=$(printf '%s\n' "$SCMT_MASTER_IP" "$SCMT_OWN_IP" "$SCMT_PEER_IP" "$(cut -f 2 "$SCMT_NODES_FILE")" |
        grep . | sort --unique | paste --serial --delimiters ,)
    put_firewall "$hosts"
    put_file "$SCMT_STATE_DIR/export/hosts" <<<"$hosts"
}
