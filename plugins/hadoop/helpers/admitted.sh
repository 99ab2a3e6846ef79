# shellcheck shell=bash
source "$SCMT_DIR/helpers/firewall.sh"

# On the master: admits the cluster's hosts here, and tells the nodes which they are.
admit_cluster() {
    local hosts
    hosts=$(cluster_addresses "$SCMT_NODES_FILE")
    admit_hosts "$hosts"
    put_file "$SCMT_STATE_DIR/export/hosts" <<<"$hosts"
}
