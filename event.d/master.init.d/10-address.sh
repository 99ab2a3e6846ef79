#!/bin/bash
# Gives the master its cluster address permanently, through whatever manages its network.
source "$SCMT_LIB"

# On someone else's network, the master keeps the address that it has.
[[ $SCMT_DHCP_SERVER != external ]] || exit 0

address=$SCMT_OWN_IP/${SCMT_NETWORK#*/}
manager=$(manager_of "$SCMT_INTERFACE")

# It would take a lease from the master's own server, and with it a route and a name server that lead nowhere.
stop_dhcp_client() {
    local file stanza="^[[:space:]]*iface[[:space:]]+${SCMT_INTERFACE}[[:space:]]+inet[[:space:]]+dhcp"
    if [[ $manager == dhcpcd ]]; then
        # A general setting at the file's end would count only for the last interface that is named above it.
        put_block /etc/dhcpcd.conf address <<<"interface $SCMT_INTERFACE"$'\nnoipv4\nnoipv6'
        dhcpcd --rebind "$SCMT_INTERFACE"
        # It drops a lease that it has, with the network's route, only after it has answered.
        sleep 1
    fi
    for file in /etc/network/interfaces{,.d/*}; do
        grep -qsE "$stanza" "$file" || continue
        ifdown --force "$SCMT_INTERFACE" || true
        sed --regexp-extended --in-place --follow-symlinks "s/$stanza.*/# Without SCMT: &\niface $SCMT_INTERFACE inet manual/" "$file"
    done
}

configure_networkd() {
    local profile=/etc/systemd/network/05-scmt.network
    # A new file would make networkd drop the cluster's address, which keepalived has added.
    if render templates/scmt.network | cmp --silent - "$profile" && has_address "$SCMT_INTERFACE" "$SCMT_OWN_IP"; then
        networkctl reload
        return
    fi
    # The database may have added it already. networkd 252 would then flood itself with events, and fail the port.
    ip address delete "$address" dev "$SCMT_INTERFACE" 2>/dev/null || true
    put_template templates/scmt.network "$profile"
    networkctl reload
    networkctl reconfigure "$SCMT_INTERFACE"
}

if [[ $manager == NetworkManager ]]; then
    put_template templates/scmt.nmconnection /etc/NetworkManager/system-connections/scmt.nmconnection 600
    put_template templates/networkmanager.conf /etc/NetworkManager/conf.d/scmt.conf
    nmcli general reload conf
    nmcli connection reload
    nmcli connection up scmt
elif [[ $manager == networkd ]] || { [[ $manager == none ]] && is_running systemd-networkd; }; then
    configure_networkd
else
    # A port that carries the default route needs its lease.
    [[ $SCMT_ALLOW_DEFAULT_ROUTE == true ]] || stop_dhcp_client
    put_unit templates/scmt-address.service
    start_service scmt-address.service
fi

await_address() {
    for _ in {1..150}; do
        has_address "$SCMT_INTERFACE" "$1" && return
        sleep 0.1
    done
    fail "$SCMT_INTERFACE did not take the address $1. $2"
}

await_address "$SCMT_OWN_IP" 'Look for another configuration of that interface.'
if [[ $SCMT_PEER_IP ]]; then
    start_service scmt-keepalived.service
    ! /usr/share/scmt/bin/holds-lease 2>/dev/null || await_address "$SCMT_MASTER_IP" 'See: journalctl -u scmt-keepalived'
fi
