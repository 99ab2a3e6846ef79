#!/usr/bin/env bats
# The map of the network, from the real snmpd and from opensm on a simulated fabric, and sources of nodes. The tests run in order.
# bats file_tags=slow
# shellcheck disable=SC2016
load ../helpers
load ../browser
load ../power/devices

setup_file() {
    fresh_cluster 3
    start_switch
    start_browser
    export SITE=http://localhost:7269
}

teardown_file() {
    stop_browser
    stop_switch
}

network_settings() {
    put master /etc/scmt/conf.d/network.yaml 600 <<<"network: {$1}"
    on master systemctl reload scmtd
}

# draws PATTERN: with its spaces evened out.
draws() {
    local picture
    picture=$(scmt network | tr -s ' \n' ' ') || true
    echo "$picture"
    [[ $picture =~ $1 ]]
}

alert_fires() {
    scmt alerts --json | jq -e --arg node "$1" 'any(.rule == "link-errors" and .node == $node)'
}

query() {
    scmt query - <<<"<Envelope><Body><Request action='Query'><Object>Node</Object>$1</Request></Body></Envelope>"
}

query_has() {
    local answer
    answer=$(query "<Where name='NodeId' value='$1'/>")
    echo "$answer"
    [[ $answer =~ $2 ]]
}

simulate() {
    on node-1 sh -c 'echo "$0" >/run/ibsim' "$1"
}

@test "with no managed switch, the hosts' own ports are shown" {
    eventually 20 draws 'master .* unknown switch .* node-3 eth0 - 10G 0 0 ok'
}

@test "a switch's ports lead to the nodes, and a wrong password is named but not shown" {
    network_settings "switches: {shelf: {host: '$DEVICES:1161', user: admin, password: wrong-secret}}"
    run -1 scmt network
    [[ $output == *'shelf cannot be read'*'Authentication failure'* && $output != *wrong-secret* ]]
    network_settings "switches: {shelf: {host: '$DEVICES:1161', community: 'hush#hush'}}"
    port=$(board_of node-2 | cut -d - -f 2)
    eventually 10 draws "shelf Gi-0/8 eth1 1G .* node-2 eth0 Gi-0/$port 1G 0 0 ok"
    scmt network
    eventually 10 query_has node-2 "<RemoteDevice>shelf</RemoteDevice><RemotePort>Gi-0/$port<"
}

@test "rising errors raise an alert, and the page leads from the bad link to its node" {
    echo 250 >"$POWER/errors-$(board_of node-2 | cut -d - -f 2)"
    draws 'node-2 eth0 Gi-0/. 1G 250 250 errors .* to node-2 had 250 errors'
    eventually 20 alert_fires node-2
    log_in root
    visit "$SITE/#/network"
    eventually 10 shows 'shelf port Gi-0/. to node-2 had 250 errors.*Ports shelf 4 of 8 ports up'
    [[ $(script 'document.querySelector(".cable.bad a").getAttribute("href")') == '#/node/node-2' ]]
    has_no_complaints
}

@test "InfiniBand is read from a node, with its counters" {
    install_on node-1 infiniband-diags ibsim-utils opensm
    put node-1 /root/fabric <<'END'
Switch 8 "leaf <b>one"
[1] "node-1 mlx4_0"[1]
[2] "node-2 mlx4_0"[1]
[7] "spine"[1]

Switch 8 "spine"
[1] "leaf <b>one"[7]
[2] "node-3 mlx4_0"[1]

Hca 2 "node-1 mlx4_0"
[1] "leaf <b>one"[1]

Hca 2 "node-2 mlx4_0"
[1] "leaf <b>one"[2]

Hca 2 "node-3 mlx4_0"
[1] "spine"[2]
END
    for tool in ibnetdiscover ibqueryerrors opensm; do
        put node-1 /usr/local/sbin/$tool 755 <<'END'
#!/bin/sh
cd /tmp && SIM_HOST='node-1 mlx4_0' LD_PRELOAD=$(echo /usr/lib/*/umad2sim/libumad2sim.so) exec "/usr/sbin/${0##*/}" "$@"
END
    done
    on node-1 sh -c 'mkfifo /run/ibsim && systemd-run --quiet sh -c "exec ibsim -s /root/fabric <>/run/ibsim" && sleep 1 && opensm --once'
    # With no setting, SCMT asks a host that has a port. The simulator makes no files for it.
    fit_sensors node-1 40000
    on node-1 sh -c 'mkdir -p /sys/class/infiniband/mlx4_0/ports/1/counters && cd /sys/class/infiniband/mlx4_0/ports/1 &&
        echo InfiniBand >link_layer && echo "4: ACTIVE" >state && echo "10 Gb/sec (4X SDR)" >rate &&
        cd counters && echo 0 | tee port_rcv_data port_xmit_data port_rcv_errors symbol_error'
    eventually 90 draws 'INFINIBAND .*node-3 mlx4_0 1 2 10G 0 0 ok'
    network_settings "infiniband: node-1, switches: {shelf: {host: '$DEVICES:1161', community: 'hush#hush'}}"
    draws 'INFINIBAND .*node-3 mlx4_0 1 2 10G 0 0 ok'
    simulate 'PerformanceSet "node-3 mlx4_0"[1] PortCounters.SymbolErrorCounter=40'
    simulate 'PerformanceSet "spine"[1] PortCounters.PortXmitWait=9000'
    draws 'node-3 mlx4_0 1 2 10G 40 40 errors'
    scmt network --json | jq -e '[.[0].links[] | select(.state == "errors")] | length == 2'
    eventually 20 alert_fires node-3
    query_has node-3 '<RemoteDevice>spine</RemoteDevice><RemotePort>2</RemotePort><Counter name="SymbolErrorCounter">40<'
    simulate 'Unlink "leaf <b>one"[2]'
    draws 'leaf <b>one port 2 to node-2 mlx4_0 is down'
}

@test "a user picks a running job, which lights up its nodes and the links between them" {
    scmt install-plugin slurm
    scmt user add ada
    as ada "scmt submit --nodes 2 --on 'node-[1,3]' -- sleep 300"
    as ada 'scmt network --json' | jq -e '.[0].links | length == 8'
    log_in ada
    visit "$SITE/#/network"
    eventually 30 shows 'Job 1 of ada'
    type_into job 'Job 1'
    lit() { [[ $(script '[".device.chosen", ".cable.chosen"].map(kind => document.querySelectorAll(kind).length).join()') == 4,5 ]]; }
    eventually 10 lit
    shows 'leaf <b>one'
    pretend 1200 light
    screenshot network
    pretend 360 dark
    eventually 5 fits
    suits_fingers
    screenshot network-phone
    has_no_complaints
}

@test "a port that goes down still leads to its node" {
    port=$(board_of node-2 | cut -d - -f 2)
    touch "$POWER/off-$port"
    eventually 20 draws "shelf port Gi-0/$port to node-2 is down"
}

@test "a source's nodes are in the lists and the query, and stale while it fails" {
    put master /usr/local/bin/ssh 755 <<'END'
#!/bin/sh
[ ! -e /run/cray-down ] || { echo 'ssh: No route to host' >&2 && exit 255; }
echo '  NID    (HEX)    NODENAME     TYPE    STATUS        MODE PSLOTS FREE'
echo '    0      0x0  c0-0c0s0n0  service        up       batch      2    0'
seq 4 3003 | awk '{ print $1, "0x4", "c0-0c0s1n" $1, "compute", $1 == 5 ? "admindown" : "up", "batch", 4, 3 }'
END
    on master install -D /usr/share/scmt/examples/cray-xt3.sh /etc/scmt/event.d/master.sources.d/xt3.sh
    lists() { scmt nodes --json --cluster xt3 | jq -e "$1"; }
    eventually 40 lists 'length == 3000 and .[1].health == "unavailable"'
    query_has xt3/c0-0c0s1n4 '<State>Up</State><Configured><Processors>4</Processors></Configured><Available><Processors>3<'
    [[ $(scmt inventory) != *c0-0* && $(scmt exec -w @up -- hostname | wc -l) == 2 ]]
    visit "$SITE/#/"
    eventually 20 shows 'xt3 2999 of 3.?000 nodes up'
    on master touch /run/cray-down
    eventually 40 lists 'length == 3000 and all(.stale) and (.[0].error | contains("No route to host"))'
    on master rm /etc/scmt/event.d/master.sources.d/xt3.sh
    listed() { [[ $(scmt nodes --json | jq length) == 3 ]]; }
    eventually 40 listed
}
