# shellcheck shell=bash disable=SC2034
# The pod network is plain routing: node N has the Nth block of 128 addresses, and every host has a route to each block.
source "$SCMT_DIR/helpers/host.sh"

# pod_block ID
pod_block() {
    echo "${SCMT_SETTING_POD_NETWORK%.0.0/16}.$(($1 / 2)).$(($1 % 2 * 128))/25"
}

# put_network INTERFACE: for all nodes, because pods still run on one that is no member.
put_network() {
    local interface=$1 forwarding=$SCMT_STATE_DIR/ip_forward guarded=$SCMT_SETTING_POD_NETWORK hosts=$SCMT_MASTER_IP name address id
    local routes="route replace unreachable $SCMT_SETTING_POD_NETWORK proto 244"
    while read -r name address _; do
        hosts+=", $address"
        id=${name#"$SCMT_NAME_PREFIX"}
        ((id != SCMT_NODE_ID && id <= 511)) || continue
        routes+=$'\n'"route replace $(pod_block "$id") via $address proto 244"
    done <"$SCMT_NODES_FILE"

    [[ -e $forwarding ]] || put_file "$forwarding" </proc/sys/net/ipv4/ip_forward
    # A board with Wi-Fi must not become a way into the cluster.
    [[ $(<"$forwarding") != 0 ]] || guarded+=", $SCMT_NETWORK"

    put_file "$kube_conf/routes" <<<"$routes"
    put_template templates/network.nft "$kube_conf/network.nft"
    put_program templates/keep-network.sh
    [[ -e /etc/systemd/system/scmt-kube-network.service ]] || put_unit templates/scmt-kube-network.service
    start_service scmt-kube-network.service
}
