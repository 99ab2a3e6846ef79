#!/usr/bin/env bats
# The relay tree.
# bats file_tags=slow
# shellcheck disable=SC2016
load ../helpers

setup_file() {
    fresh_cluster 7
    # A node is ready some seconds before its first sample.
    eventually 15 stay_measured 1 @all
}

tree() {
    scmt tree --json | jq -e ".[0] | $1"
}

# is_whole COUNT
is_whole() {
    tree ".nodes | length == $1 and all(.state == \"attached\")"
}

set_fan_out() {
    put master /etc/scmt/conf.d/relay.yaml <<<"relay: {fan-out: $1}"
    on master systemctl reload scmtd
}

# stay_measured SECONDS NODES: they are up and have a sample all that time.
stay_measured() {
    local end=$((SECONDS + $1))
    while ((SECONDS < end)); do
        scmt top --json "$2" | jq -e 'all(.health == "up" and .metrics.load != null)' >/dev/null || return
    done
}

@test "with a fan-out the nodes form a tree, and send their samples through it" {
    run -0 scmt tree
    [[ $output == 'There is no tree'* ]]
    run ! set_fan_out 1
    set_fan_out 2
    eventually 30 is_whole 7
    run -0 scmt tree
    [[ $output == $'master\n├─ node-'?$'\n│  ├─ node-'?$'\n│  │  └─ node-'* ]]
    [[ $(scmt exec -- 'pgrep -cx ssh || true' | grep -c ': 1$') == 5 ]]
    # A node whose samples do not come through the tree is left out after 11 seconds.
    stay_measured 15 @all
    is_whole 7
}

@test "a user's equal output is merged, and the user can neither read nor write the tree" {
    scmt user add ada
    received() { on master cat /sys/class/net/eth1/statistics/rx_bytes; }
    before=$(received)
    run -0 as ada 'scmt exec -n -b -- "seq 30000; id -un"'
    (($(received) - before < 700000))
    [[ ${lines[1]} == 'node-[1-7] (7)' && ${#lines[@]} == 30004 && ${lines[-1]} == ada ]]
    as ada 'scmt exec -- "cd /run/scmt-tree && ! test -w in -o -r in -o -r up -o -r tag -o -r secret"'
    as ada 'scmt tree'
}

@test "the tree is built again after a restart of the daemon, with one key on each node" {
    on master systemctl restart scmtd
    eventually 60 is_whole 7
    eventually 10 scmt exec -- 'test $(grep -c scmt-relay ~scmt/.ssh/authorized_keys) = 1 -a $(pgrep -cx awk) = 1'
}

@test "a parent and its child lose their cables together, and no other node looks down" {
    parent=$(scmt tree --json | jq -r '.[0].nodes[0].node') child=$(scmt tree --json | jq -r '.[0].nodes[2].node')
    boards=("$(board_of "$parent")" "$(board_of "$child")")
    eventually 15 stay_measured 1 @all
    lab unplug "${boards[@]}"
    stay_measured 25 "@all!$parent!$child"
    is_whole 5
    [[ $(scmt tree) == *'Last repair: node-'* ]]
    lab plug "${boards[@]}"
    eventually 60 is_whole 7
}

@test "without the setting, nothing of the tree is left" {
    set_fan_out off
    eventually 30 scmt exec -- '! grep scmt-relay ~scmt/.ssh/authorized_keys && ! compgen -G "/run/scmt-tree*" && ! pgrep -x "ssh|awk|cut"'
    stay_measured 12 @all
}
