#!/usr/bin/env bats
# scmt power, with the real snmpd as a PoE switch. The tests run in order.
load ../helpers
load ../power/devices

setup_file() {
    fresh_cluster 2
    start_switch
}

teardown_file() {
    stop_switch
}

@test "each board's port is found, and a wrong password is named but not shown" {
    run -2 scmt power off node-1
    [[ $output == *'No power device'* ]]
    power_settings <<<"devices: {shelf: {driver: snmp-poe, host: '$DEVICES:1161', user: admin, password: wrong-secret}}"
    run -1 scmt power status
    [[ $output == *'shelf failed'*'Authentication failure'* && $output != *wrong-secret* ]]
    run -1 scmt doctor master
    [[ $output == *'shelf failed'* ]]
    power_settings <<<"devices: {shelf: {driver: snmp-poe, host: '$DEVICES:1161', user: admin, password: auth pass-1, privacy-password: privacy pass-2}}"
    power_is node-1 ".outlet == \"1.$(board_of node-1 | cut -d - -f 2)\" and .state == \"on\""
    use_switch
    [[ $(scmt power status) == *node-2*shelf*on*'In all: shelf 16.0 W' ]]
}

@test "a port with several MACs, or with the master's, is never cut" {
    port=$(board_of node-1 | cut -d - -f 2)
    echo "02:00:00:00:77:77 $port" >"$POWER/more-macs"
    eventually 5 grep -q 77:77 "$POWER/macs"
    run -2 scmt power off node-1
    [[ $output == *'several devices'*77:77* ]]
    : >"$POWER/more-macs"
    eventually 5 finds_nothing grep 77:77 "$POWER/macs"
    scmt power disconnect 02:00:00:00:77:77
    scmt power connect node-1 shelf 1.8
    run -2 scmt power cycle node-1
    [[ $output == *'leads to the master'* ]]
    scmt power disconnect node-1
    power_is node-1 ".outlet == \"1.$port\""
    switched ''
}

@test "off shuts down first, raises no alert, and outlasts a restart; on brings the node back" {
    port=$(board_of node-1 | cut -d - -f 2)
    step event.d/device.poweroff.d/10-note.sh 'touch /root/shut-down'
    [[ $(scmt power off node-1) == 'node-1: off' ]]
    switched "off $port"
    on master systemctl restart scmtd
    sleep 20
    node_is node-1 .health off
    scmt alerts --json | jq -e 'length == 0'
    scmt doctor node-1
    [[ $(scmt power on @all) == 'node-[1-2]: on' ]]
    switched "on $port"
    on node-1 test -e /root/shut-down
    said=$(on master journalctl && scmt events)
    [[ $said != *hush* ]]
}

@test "a Turing Pi that shows another certificate gets no password" {
    start_bmc() {
        on master-2 openssl req -x509 -newkey ed25519 -nodes -subj /CN=bmc -keyout /root/bmc.pem -out /root/bmc.pem
        on master-2 systemd-run --quiet --unit "$1" python3 /root/plugs.py
    }
    put master-2 /root/plugs.py <"$LAB/tests/power/plugs.py"
    install_on master-2 openssl
    start_bmc first
    put master /etc/scmt/conf.d/turing.yaml 600 <<<"power: {devices: {turing: {driver: turing-pi, host: '$DEVICES:8004', password: 'pa\"ss\\ w&rd'}}}"
    on master systemctl reload scmtd
    eventually 30 scmt power status
    on master-2 systemctl stop first
    start_bmc second
    eventually 10 on master sh -c 'scmt power status 2>&1 | grep "another certificate"'
    on master sh -c 'rm /var/lib/scmt/state/core/turing-pi-*.pin'
    scmt power status
}
