#!/usr/bin/env bats
# Boards that an owner has set up their own way before. The tests run in order.
# shellcheck disable=SC2016,SC2088
# bats file_tags=slow

load ../helpers
load ../mpi

setup_file() {
    fresh_master
    scmt init --interface eth1
}

name_of() {
    node_field "$(mac_of "$1")" .name
}

@test "boards join with tcsh, fish and sudo-rs, and with a strict sudo, sshd and mounts" {
    lab flash board-1 hardened
    lab flash board-2 hardened
    lab flash board-3 sudo-rs
    lab unplug board-2
    lab power-on board-{1,2,3}
    on board-2 usermod --shell /usr/bin/fish odroid
    lab plug board-2
    scmt wait --nodes 3 --timeout 100 || { scmt nodes; false; }
    [[ $(on board-3 sudo --version 2>&1) == *sudo-rs* ]]
    run ! on board-1 sh -c 'cp /bin/true /tmp && /tmp/true'
    [[ $output == *'/tmp/true: Permission denied'* ]]
    scmt remove-device "$(name_of board-3)"
    lab power-off board-3
}

@test "plugins install and run on them, and sudo keeps no copy of SCMT's input" {
    step event.d/device.metrics.d/answer.sh $'#!/bin/sh\necho answer 42'
    scmt install-plugin slurm --set accounting=off
    scmt install-plugin openmpi
    copy_programs
    as mpiuser '~/openmpi-compile hello.c -o hello-openmpi'
    mapfile -t names < <(printf '%s\n' "$(name_of board-1)" "$(name_of board-2)" | sort)
    runs_on openmpi "${names[@]}"
    eventually 30 metric_is "${names[0]}" answer '. == 42'
    [[ $(on board-1 chage --list mpiuser) == *'Password expires'*never* ]]
    finds_nothing on board-1 grep -rE '^[0-9]+:scmt:' /var/log/sudo-io --include log
    scmt doctor
}

alert_says() {
    scmt alerts --json | jq -e --arg node "$1" --arg text "$2" 'any(.node == $node and (.message | contains($text)))'
}

@test "an alert gives the cause that nodes knows" {
    node=$(name_of board-1)
    put board-1 /etc/ssh/sshd_config.d/only.conf <<<'AllowUsers odroid'
    lab power-off board-1
    lab power-on board-1
    eventually 90 alert_says "$node" AllowUsers
    [[ $(scmt alerts) == *"node-down on $node: It refuses the account scmt"* ]]
    on board-1 sh -c 'rm /etc/ssh/sshd_config.d/only.conf; systemctl reload ssh'
    settle 2
    scmt uninstall-plugin slurm openmpi mpi
}

@test "a report holds what it takes to build the fault again, and no secret" {
    put master /etc/scmt/plugins/leaky/plugin.yaml <<<$'settings: {token: declared-7c1f}\nsecrets: [token]'
    step plugins/leaky/device.init.d/10-leak.sh 'echo undeclared-9b2e; echo "$SCMT_SETTING_TOKEN"; exit 3'
    run -1 scmt install-plugin leaky
    on board-1 sh -c 'echo "deb http://me:in-a-url-5d@10.46.1.1:1/in-a-path-3e stable main" >/etc/apt/sources.list.d/own.list'
    lab unplug board-2
    eventually 30 node_is "$(name_of board-2)" .health down
    run -2 as odroid 'scmt doctor --report mine.tar.gz'
    run -2 scmt doctor master --report /no/such/report.tar.gz
    run -1 scmt doctor --report /root/report.tar.gz
    text=$(on master tar -xzOf /root/report.tar.gz)
    for wanted in requiretty noexec 'maxsessions 2' 'Debian GNU/Linux 12' 'installed scmt ' 'table ip scmt' '10-leak.sh: exit 3' 'does not answer'; do
        [[ $text == *"$wanted"* ]] || { echo "lacks $wanted"; false; }
    done
    for secret in declared-7c1f undeclared-9b2e in-a-url-5d in-a-path-3e 'PRIVATE KEY' '$6$' "$(scmt recovery-key)" \
        "$(scmt password "$(name_of board-1)")" "$(on master cat /var/lib/scmt/tokens/admin)"; do
        [[ $text != *"$secret"* ]] || { echo "holds $secret"; false; }
    done
    lab plug board-2
    scmt uninstall-plugin leaky
    scmt remove-device @all --now
    lab power-off board-{1,2}
}

# static_board BOARD KIND FILE <SETTINGS: it boots with those, and looks for its gateway as any system soon does.
static_board() {
    local settings
    settings=$(cat)
    lab flash "$1" "$2" >/dev/null
    lab unplug "$1"
    lab power-on "$1"
    on "$1" sh -c "umask 077; cat >>$3; chmod --reference /etc/hosts $3; [ $2 != like-raspberry-pi ] || chmod 600 $3" <<<"$settings"
    on "$1" sh -c 'echo 10.10.1.1 master >>/etc/hosts; sed -i "/inet dhcp/d" /etc/network/interfaces; sync' || true
    lab power-off "$1"
    lab plug "$1"
    lab power-on "$1"
    on "$1" systemd-run --quiet bash -c 'while sleep 2; do echo >/dev/udp/192.0.2.1/123; done'
}

@test "boards with a static address are named, are offered no login, and are adopted once approved" {
    static_board board-4 board /etc/systemd/network/10-own.network <<<$'[Match]\nName=eth0\n[Network]\nAddress=10.10.1.20/24\nGateway=10.10.1.1'
    # A copy of that card, and one with an address that the master has on its uplink.
    static_board board-5 like-raspberry-pi /etc/NetworkManager/system-connections/wired.nmconnection <<<$'[ipv4]\nmethod=manual\naddress1=10.10.1.20/24,10.10.1.1'
    static_board board-6 like-dietpi /etc/dhcpcd.conf <<<$'interface eth0\nstatic ip_address=198.51.100.1/24\nstatic routers=198.51.100.254'
    static_board board-7 like-armbian /etc/network/interfaces <<<$'iface eth0 inet static\n    address 10.46.9.9/24\n    gateway 10.46.9.1'
    for board in board-{4,5,6,7}; do
        eventually 60 node_is "$(mac_of "$board")" .phase pending
    done
    scmt approve --any --for 5s
    sleep 5
    [[ $(scmt nodes) == *"$(mac_of board-4)"*10.10.1.20*'static address 10.10.1.20'* ]]
    run -1 scmt doctor
    [[ $output == *"$(mac_of board-4): It has the static address 10.10.1.20"*"scmt approve $(mac_of board-4)"* ]]
    finds_nothing on board-4 journalctl --quiet --unit ssh --grep ' port [0-9]{5}'

    on master systemctl restart scmtd
    scmt approve "$(mac_of board-4)" "$(mac_of board-5)" "$(mac_of board-6)" "$(mac_of board-7)"
    for board in board-{4,5,6,7}; do
        eventually 180 node_is "$(mac_of "$board")" .phase ready || { scmt nodes; false; }
        [[ $(on "$board" hostname -I) == "$(node_field "$(mac_of "$board")" .ip) "* ]]
        [[ $(on "$board" getent hosts master) == '10.46.1.1 '* ]]
    done
    on master curl --silent --fail --output /dev/null http://mirror.lab/debian/dists/bookworm/Release
}

@test "a static device that is no board can be ignored, and nobody looks on someone else's network" {
    static_board board-8 board /etc/systemd/network/10-own.network <<<$'[Match]\nName=eth0\n[Network]\nAddress=192.168.0.239/24\nGateway=192.168.0.1'
    eventually 60 node_is "$(mac_of board-8)" .phase pending
    scmt remove-device "$(mac_of board-8)"
    on master systemctl restart scmtd
    sleep 20
    said=$(scmt nodes)
    [[ $said != *192.168.0.239* ]]
    on master pgrep -f hear-arp
    put master /etc/scmt/conf.d/dhcp.yaml <<<'dhcp: {server: external}'
    on master systemctl restart scmtd
    sleep 5
    finds_nothing on master pgrep -f hear-arp
}
