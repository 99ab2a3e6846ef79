#!/usr/bin/env bats
# From the package to a master, and through a power cut. The tests run in order.
# bats file_tags=slow

load ../helpers

setup_file() {
    fresh_master
}

@test "the package alone starts nothing, and has a key to put on cards" {
    run on master systemctl is-active scmtd
    [[ $output == inactive ]]
    [[ $(on master ip -4 -o address show dev eth1) == '' ]]
    [[ $(on master stat -c %a /etc/scmt/credentials.yaml) == 600 ]]
    [[ $(scmt key) == 'ssh-ed25519 '* ]]
    run -3 scmt nodes
    [[ $output == *'scmt init'* ]]
}

@test "init lists the interfaces, and refuses the one with the default route" {
    run -2 scmt init
    [[ $output == *eth0*'default route'*eth1*candidate* ]]
    run -2 scmt init --interface eth0
    [[ $output == *--force* ]]
    run -2 scmt init --interface eth7
    on master test ! -e /etc/scmt/conf.d/00-init.yaml
}

@test "faulty settings are all named, and nothing changes" {
    put master /etc/scmt/conf.d/typo.yaml <<<$'cluster:\n  netwrok: 10.1.0.0/16\nadmission: maybe'
    run -2 scmt init --interface eth1
    [[ $output == *'typo.yaml:2'*'Did you mean cluster.network?'*'typo.yaml:3'* ]]
    on master test ! -e /etc/scmt/conf.d/00-init.yaml
    on master rm /etc/scmt/conf.d/typo.yaml
}

@test "every port that is taken is named with its holder, and nothing changes" {
    on master systemd-run --quiet --unit own-cache systemd-socket-activate --listen 9999 true
    on master systemd-run --quiet --unit own-dhcp systemd-socket-activate --datagram --listen 0.0.0.0:67 true
    on master systemd-run --quiet --unit own-time --socket-property ListenDatagram=123 true
    run -2 scmt init --interface eth1
    [[ $output == *'(own-cache.service) holds TCP port 9999'*'(own-time.socket) holds UDP port 123'*'(own-dhcp.service) holds UDP port 67'* ]]
    on master test ! -e /etc/scmt/conf.d/00-init.yaml -a ! -e /var/lib/scmt/database
    on master systemctl stop own-cache own-dhcp own-time.socket
}

@test "editing the settings by hand gets the same guard" {
    put master /etc/scmt/scmt.yaml <<<'cluster: {interface: eth0}'
    on master systemctl start scmtd
    run -0 scmt wait --timeout 60
    [[ $output == *'eth0 carries the default route'* ]]
    on master test ! -e /usr/sbin/dhcpd
}

@test "init makes a master, and boards that were on already join" {
    lab power-on board-1
    scmt init --interface eth1
    settle 1
    [[ $(on master systemctl is-enabled scmtd) == enabled ]]
    [[ $(on master systemctl is-system-running) == running ]]
}

@test "a second init runs no step again" {
    before=$(scmt log master)
    scmt init --interface eth1
    [[ $(scmt log master) == "$before" ]]
}

@test "after a power cut the master serves again, and nothing is set up twice" {
    before=$(scmt log node-1 --json | jq -c 'map(select(.event == "device.init.d"))')
    lab power-off master board-1
    lab power-on master board-1 board-2
    eventually 60 scmt nodes
    settle 2
    eventually 30 on node-1 bash -c ': </dev/tcp/mirror.lab/80'
    [[ $(scmt log node-1 --json | jq -c 'map(select(.event == "device.init.d"))') == "$before" ]]
}

@test "the port is on loopback, and takes nothing without the right token" {
    [[ $(on master ss -Hltn 'sport = :7268' | awk '{ print $4 }') == 127.0.0.1:7268 ]]
    run -2 as odroid 'scmt nodes'
    [[ $output == *sudo* ]]
    run -2 on master env SCMT_TOKEN=guess scmt nodes
    # shellcheck disable=SC2016
    run -2 on master sh -c 'SCMT_TOKEN=$(cat /var/lib/scmt/tokens/hook) scmt remove-device node-1'
    [[ $output == *'may not use remove-device'* ]]
}

@test "every command's help has an example" {
    for command in $(scmt --help | awk '/^  [a-z]/ && $1 != "help" { print $1 }'); do
        [[ $(scmt "$command" --help) == *Example*"scmt $command"* ]]
    done
    [[ $command == key ]]
}
