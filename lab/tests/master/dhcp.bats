#!/usr/bin/env bats
# The other DHCP servers, and the pool for new boards.
# bats file_tags=slow

load ../helpers

use_server() {
    put master /etc/scmt/conf.d/dhcp.yaml <<<"dhcp: {server: $1}"
    scmt init --interface eth1
}

serves() {
    [[ $(on master systemctl show --value --property ExecStart scmt-dhcpd) == *"$1"* ]]
    for id in $(seq "$2"); do
        [[ $(on "node-$id" ip -4 -o address show dev eth0) == *" 10.46.1.$((id + 1))/16 "* ]]
    done
    [[ $(scmt doctor master --json) == '[]' ]]
}

# The last owner's lease still has a day to run.
hands_on_an_address() {
    local old new=board-$1
    old=$(board_of node-2)
    lab power-off "$old"
    scmt replace-device node-2 "$(mac_of "$new")"
    lab power-on "$new"
    eventually 90 on "$new" sh -c 'hostname -I | grep -w 10.46.1.3'
}

@test "dnsmasq gives boards from one image addresses of their own" {
    fresh_master
    use_server dnsmasq
    add_boards 2
    serves dnsmasq 2
}

@test "the leases that dnsmasq replays at its start change nothing" {
    before=$(scmt log master)$(scmt events)
    on master systemctl restart scmt-dhcpd
    sleep 3
    settle 2
    [[ $(scmt log master)$(scmt events) == "$before" ]]
}

@test "dnsmasq gives a new board the address of the one that it replaces" {
    hands_on_an_address 4
    settle 2
}

@test "Kea takes over while the switch is off, keeps the reservations, and reports a new board" {
    mapfile -t boards < <(board_of node-1 && board_of node-2)
    lab power-off "${boards[@]}"
    lab unplug master
    use_server kea
    lab plug master
    lab power-on "${boards[@]}" board-3
    eventually 90 node_is node-3 .phase ready
    settle 3
    serves kea-dhcp4 3
    [[ $(on node-3 ip -4 address show dev eth0) =~ valid_lft\ 8[0-9]{4}sec ]]
}

@test "Kea gives a new board the address of the one that it replaces" {
    hands_on_an_address 5
    settle 3
}

@test "a configuration that the server refuses leaves the old one running" {
    put master /etc/scmt/event.d/dhcp/kea/config <<<'{ nonsense {{SCMT_NETWORK}}'
    run -1 scmt retry master
    [[ $output == *'kea refuses'* ]]
    on master systemctl is-active scmt-dhcpd
    on master grep -c hw-address /etc/kea/scmt.conf
}

@test "with an external server, a board is adopted at the address that it has" {
    fresh_master
    lab power-on board-1 board-2
    # board-2 plays the network's router.
    put board-2 /etc/systemd/network/10-router.network <<<$'[Match]\nName=eth0\n[Network]\nAddress=192.168.7.1/24\nDHCPServer=yes'
    on board-2 networkctl reload
    put master /etc/systemd/network/10-lan.network <<<$'[Match]\nName=eth1\n[Network]\nAddress=192.168.7.250/24'
    on master networkctl reload
    on board-1 networkctl reconfigure eth0
    eventually 60 on board-1 sh -c 'hostname -I | grep 192.168.7'
    address=$(on board-1 hostname -I | cut -d ' ' -f 1)

    use_server external
    scmt register-device "$(mac_of board-1)" "$address"
    settle 1
    node_is node-1 .ip "$address"
    [[ $(on master getent hosts node-1) == "$address "* ]]
    on board-1 sh -c 'apt-get update && apt-get install --yes make'
    [[ $(on master ss -Hulpn 'sport = :67') == '' ]]
}

@test "more boards than the pool holds, switched on at once, all become ready" {
    fresh_master
    put master /etc/scmt/conf.d/small.yaml <<<'cluster: {network: 10.46.0.0/28, base-address: 10.46.0.1}'
    scmt init --interface eth1
    on master grep 'range 10.46.0.11 10.46.0.14;' /etc/dhcp/scmt.conf
    add_boards 6
    on master journalctl --unit scmt-dhcpd --grep 'no free leases'
    [[ $(scmt nodes --json | jq -r 'map(.ip) | join(" ")') == "$(echo 10.46.0.{2..7})" ]]
}

@test "dhcpd's short ping still finds an address that is in use" {
    on master grep -x 'ping-timeout-ms 100;' /etc/dhcp/scmt.conf
    lab power-on master-2
    on master-2 sh -ec 'ip link set eth1 up; seq -f "address add 10.46.0.%g/28 dev eth1" 11 14 | ip -batch -'
    since=@$EPOCHREALTIME
    lab power-on board-7
    eventually 30 on master journalctl --unit scmt-dhcpd --since "$since" --grep 'pinged before offer'
}
