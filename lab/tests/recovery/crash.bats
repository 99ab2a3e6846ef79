#!/usr/bin/env bats
# The daemon dies, and nothing is lost or doubled.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers

setup_file() {
    fresh_master
    step event.d/device.init.d/80-slow.sh 'mkdir /run/only-one || touch /root/overlapped; sleep 3; rmdir /run/only-one'
    scmt init --interface eth1
}

kill_daemon() {
    eventually 60 scmt nodes
    on master kill -KILL "$(daemon_pid)"
}

has_event() {
    scmt events --json | jq -e --arg kind "$1" 'any(.kind == $kind)'
}

@test "killed again and again in mid set-up, it still ends with every board ready, once" {
    lab power-on board-1 board-2 board-3
    eventually 60 has_event discovered
    kill_daemon
    eventually 60 has_event enrolled
    kill_daemon
    eventually 90 on board-1 test -d /run/only-one
    kill_daemon
    eventually 60 scmt nodes
    settle 3
    [[ $(scmt nodes --json | jq -c 'map([.id, .phase])') == '[[1,"ready"],[2,"ready"],[3,"ready"]]' ]]
    for node in node-{1,2,3}; do
        [[ $(on "$node" hostname) == "$node" ]]
        on "$node" test ! -e /root/overlapped
    done
    [[ $(on master grep -c '^host ' /etc/dhcp/scmt.conf) == 3 ]]
}

@test "a restart disconnects nobody" {
    before=$(scmt events)
    on master systemctl restart scmtd
    sleep 8
    [[ $(scmt events) == "$before" ]]
}

@test "a lease given while the daemon was down is not lost" {
    on master systemctl stop scmtd
    lab power-on board-4
    eventually 30 on master sh -c 'ls /var/spool/scmt/*:4_*'
    on master systemctl start scmtd
    # Long before the board renews its lease.
    scmt nodes "$(mac_of board-4)" || eventually 10 scmt nodes "$(mac_of board-4)"
    settle 4
}
