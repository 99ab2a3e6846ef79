#!/usr/bin/env bats
# A blank master and blank boards become the cluster that a file was exported from.
# shellcheck disable=SC2016 # Single quotes are for a shell in the lab.
# bats file_tags=slow
load ../helpers

setup_file() {
    fresh_cluster 3
    scmt group add left 'node-[1-2]'
    scmt group add debian 'system=debian*'
    scmt install-plugin openmpi --on @left
    scmt install-package tmux --on '@debian!node-1'
    on master ssh-keygen -q -t ed25519 -N '' -f /root/key
    scmt user add ada --key /root/key.pub
    scmt queue set long --weight 3 --max-time 36h
    scmt policy set node-3 - <<<'joblimit 2'
    scmt apply - <<<'files: [{path: /etc/motd, template: "I am {{SCMT_NODE_NAME}}"}]'
    scmt export >"$BATS_FILE_TMPDIR/cluster.yaml"
}

blank_master() {
    fresh_master
    scmt init --interface eth1
    put master /root/cluster.yaml <"$BATS_FILE_TMPDIR/cluster.yaml"
}

is_the_same_cluster() {
    settle 3
    diff "$BATS_FILE_TMPDIR/cluster.yaml" <(scmt export)
    [[ $(scmt apply --check cluster.yaml) == 'Nothing has drifted.' ]]
    [[ $(scmt exec -N -w @all -- 'command -v tmux >/dev/null && cat /etc/motd; true' | sort | xargs) == 'I am node-2 I am node-3' ]]
    [[ $(scmt nodeset --fold @openmpi) == 'node-[1-2]' ]]
}

@test "boards that come later need no approval, and get their ids" {
    blank_master
    scmt apply cluster.yaml
    on master systemctl restart scmtd
    lab power-on board-3 board-2 board-1
    is_the_same_cluster
    [[ $(as ada 'ssh node-1 mpirun.openmpi -n 2 hostname') == node-* ]]
    lab power-on board-4
    eventually 60 node_is "$(mac_of board-4)" .phase pending
}

@test "boards that came first, in another order, are renumbered" {
    blank_master
    count=0
    for id in 2 3 1; do
        mac=$(grep "{id: $id}" "$BATS_FILE_TMPDIR/cluster.yaml" | cut -d '"' -f 2)
        lab power-on "board-$((16#${mac##*:}))"
        settle $((++count))
    done
    run -0 scmt apply cluster.yaml
    [[ $output == *'node-3 -> node-1'* ]]
    is_the_same_cluster
}

@test "a board that takes another's place in the file gets its name, once the old one is pruned" {
    old=$(node_field node-3 .mac)
    on master sed -i "s/$old/$(mac_of board-4)/" cluster.yaml
    lab power-on board-4
    eventually 60 node_is "$(mac_of board-4)" .phase pending
    run -2 scmt apply cluster.yaml
    [[ $output == *"node-3 is $old now"* ]]
    lab power-off "board-$((16#${old##*:}))"
    eventually 30 node_is node-3 .health down
    scmt apply --prune --yes cluster.yaml
    settle 3
    holds board-4 /etc/motd 'I am node-3'
    [[ $(scmt export) == "$(on master cat cluster.yaml)" ]]
}
