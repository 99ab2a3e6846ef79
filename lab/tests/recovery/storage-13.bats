#!/usr/bin/env bats
# MooseFS 4, on masters with Debian 13, beside nodes with MooseFS 3 and 4. The tests run in order.
# bats file_tags=slow
load ../helpers
load ../standby
load ../storage

setup_file() {
    LAB_MASTER=master-13 replicated_pair 1
    scmt user add ada
    put_sample_files
}

@test "a pair switches to two copies, which the older node can use but not keep" {
    shared_mode replicated
    settle 1
    eventually 60 is_replicated master master-2 node-1
    sample_is_whole node-1
    run ! scmt install-plugin shared-storage
    [[ $output == *'node-1 has MooseFS 3, and the master has MooseFS 4'* ]]
    lab flash board-2 debian-13
    add_boards 2
    scmt install-plugin shared-storage --on node-2
    start_writer node-1
    holds_copies() { (($(chunks_on node-2) > 3)); }
    eventually 60 holds_copies
    eventually 30 copies_are '. == 2'
    scmt uninstall-plugin shared-storage --yes
    [[ $(chunks_on node-2) == 0 ]]
    [[ $(on master mfscli -H 10.46.1.1 -SIC -s ' ') == *'missing: 0'*'endangered: 0'* ]]
    scmt install-plugin shared-storage --on node-2
    eventually 60 holds_copies
}

@test "the standby serves all synced files after a power cut" {
    board=$(board_of node-1)
    start=${EPOCHREALTIME/[.,]/}
    lab power-off master
    eventually 120 has_acknowledged "$board" $(($(acknowledged "$board") + 2))
    echo "# a node wrote again after $(((${EPOCHREALTIME/[.,]/} - start) / 1000)) ms" >&3
    eventually 90 serves master-2
    writes_go_on node-1
    nothing_is_lost node-1 master-2
    on node-1 systemctl stop writer
    lab power-on master
    eventually 120 is_whole
}

@test "the files move back, and the standby and the node delete their copies" {
    shared_mode external master-2
    settle 2
    eventually 60 is_plain master master-2 node-1
    sample_is_whole node-1
    nothing_is_lost node-1 node-1
    has_no_copies() { [[ $(chunks_on master) == 0 && $(chunks_on master-2) == 0 && $(chunks_on node-2) == 0 ]]; }
    eventually 30 has_no_copies
}

@test "a node with MooseFS 4 can use a master that has MooseFS 3" {
    fresh_master
    scmt init --interface eth1
    shared_mode replicated
    lab flash board-1 debian-13
    add_boards 1
    scmt user add ada
    start_writer node-1
    writes_go_on node-1
    on node-1 systemctl stop writer
    nothing_is_lost node-1 master
    nothing_is_lost node-1 node-1
}

@test "a backup is restored over that master, and on a new one, which replicates the files anew" {
    scmt backup /srv/common/backup.tar.gz
    scmt restore --force /srv/common/backup.tar.gz
    settle 1
    nothing_is_lost node-1 node-1

    on mirror find /cluster -mindepth 1 -delete
    lab reflash master
    lab install
    change_factory_password master
    scmt restore /srv/common/backup.tar.gz
    settle 1
    is_replicated master node-1
    nothing_is_lost node-1 node-1
}

@test "removing the package leaves the files in the master's /cluster" {
    on node-1 su ada -c 'echo last >~/last'
    on master apt-get purge --yes scmt
    is_plain master
    holds master /cluster/home/ada/last last
    [[ $(chunks_on master) == 0 ]]
}
