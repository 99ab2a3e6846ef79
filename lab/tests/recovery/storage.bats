#!/usr/bin/env bats
# The replicated /cluster, from one master to two and back. The tests run in order.
# bats file_tags=slow
# shellcheck disable=SC2016
load ../helpers
load ../jobs
load ../standby
load ../storage
load ../browser

setup_file() {
    slurm_cluster 3
    put_sample_files
    put master /root/disk/thesis <<<'years of work'
}

doctor_says() {
    scmt doctor master | grep -F "$1"
}

# outlives FAULT: of the active master, under writes and a running job.
outlives() {
    local holder id
    holder=$(active)
    id=$(scmt submit --user ada -- "echo before; until [ -e $1.over ]; do sleep 0.3; done; echo after")
    eventually 60 job_is "$id" .state running
    # Slurm's own record of it must have been copied.
    sleep 8
    writes_go_on node-3
    strike "$1" "$holder"
    eventually 60 serves "$(other_than "$holder")"
    writes_go_on node-3
    on node-3 su ada -c "touch ~/$1.over"
    eventually 150 job_is "$id" .state 'done'
    [[ $(scmt output "$id" | xargs) == 'before after' ]]
    mend "$1" "$holder"
    eventually 120 is_safe
    nothing_is_lost node-3 "$holder"
}

# show_one_gigabyte HOST
show_one_gigabyte() {
    on "$1" sh -c 'sed "1s/ [0-9]* kB/ 980000 kB/" /proc/meminfo >/run/meminfo && mount --bind /run/meminfo /proc/meminfo'
}

@test "the files do not move on a master with 1 GB" {
    show_one_gigabyte master
    shared_mode replicated
    run scmt wait --timeout 120
    on master umount /proc/meminfo
    [[ $output == *'needs 2 GB of memory'* ]]
    shared_mode external
    settle 3
    is_plain master node-1
}

@test "the files do not move while a job runs, and the plugin needs the mode" {
    run -2 scmt install-plugin shared-storage
    [[ $output == *'First set shared.mode'* ]]
    id=$(as ada 'scmt submit -- sleep 600')
    eventually 20 job_is "$id" .state running
    shared_mode replicated
    run scmt wait --timeout 120
    [[ $output == *'cannot move while jobs run'* ]]
    is_plain master node-1 node-2 node-3
    scmt cancel "$id"
}

@test "the files move over as they are, and the old ones stay while there is one copy" {
    eventually 30 idle_slots 6
    scmt retry master
    settle 3
    is_replicated master node-1 node-2 node-3
    sample_is_whole master node-2
    [[ $(as ada 'scmt submit --follow -- "seq 100000"' | wc -l) == 100000 ]]
    eventually 40 copies_are '. == 1'
    doctor_says 'Only one host keeps the files'
    [[ $(old_files) == */sample/large* ]]
}

@test "a disk that was not at /cluster during the move loses no file" {
    on master unshare --mount bash -ec 'umount --lazy /cluster && mount --bind /root/disk /cluster
        cd /usr/share/scmt/moosefs && source common.sh && source move.sh && read_plan $OWN_PLAN
        delete_old_files'
    holds master /root/disk/thesis 'years of work'
}

@test "only root on an enrolled host reaches MooseFS, and a node's root has no special rights" {
    for port in 9420 9421 9422; do
        reaches node-1 root 10.46.1.1 $port
        run ! reaches node-1 ada 10.46.1.1 $port
        run ! reaches master ada 10.46.1.1 $port
    done
    run ! reaches node-1 root 10.46.1.1 9419
    port=$(on node-1 ss -Hltn src 127.46.94.21 | awk '{ sub(/.*:/, "", $4); print $4 }')
    reaches node-1 root 127.46.94.21 "$port"
    run ! reaches node-1 ada 127.46.94.21 "$port"
    run -1 on node-1 cat /cluster/home/ada/.config/scmt/token
    run -1 on node-1 su bob -c 'cat /cluster/home/ada/.config/scmt/token'
    [[ $output == *'Permission denied'* ]]
    on node-1 su ada -c 'mkdir ~/project && echo secret >~/project/file'
    run -1 on node-1 sh -c 'su ada -c "cat ~/project/file" >/dev/null && setpriv --reuid bob --regid bob --clear-groups cat ~ada/project/file'

    lab power-on master-3
    change_factory_password master-3
    on master-3 sh -c 'ip address add 10.46.200.1/16 dev eth1 && ip link set eth1 up'
    install_on master-3 nftables
    on node-1 grep -v -e 'flags owner' -e mfs /etc/scmt-firewalls/shared.nft | on master-3 sh -c 'sed "1a table inet scmt_shared {}" | nft --file /dev/stdin'
    reaches master-3 root 10.46.1.1 22
    cannot_connect master-3 10.46.1.1 9421
    lab power-off master-3
}

@test "a standby takes the second copy, and only then are the old files deleted" {
    lab power-on master-2
    lab install master-2
    change_factory_password master-2
    invite_and_join master master-2
    is_replicated master master-2
    eventually 120 copies_are '. == 2'
    has_no_old_files() { [[ ! $(old_files) ]]; }
    eventually 60 has_no_old_files
    sample_is_whole master-2 node-1
    eventually 30 is_safe
}

@test "doctor names a standby with 1 GB" {
    show_one_gigabyte master-2
    doctor_says 'The standby has too little memory'
    on master-2 umount /proc/meminfo
    is_safe
}

@test "a master's power cut loses no synced file, and a job goes on" {
    start_writer node-3
    outlives power
}

@test "nor does its pulled cable" {
    outlives cable
}

@test "nor does a power cut of both, whichever is active afterwards" {
    lab power-off master master-2
    lab power-on master master-2
    eventually 120 is_safe
    writes_go_on node-3
    scmt standby switch
    writes_go_on node-3
    eventually 60 is_safe
    nothing_is_lost node-3 node-1
}

@test "a copy of the metadata that has fallen behind is not served" {
    holder=$(active)
    other=$(other_than "$holder")
    on "$other" systemctl kill --signal STOP scmt-shared-follower
    # The record trails by up to two rounds of ten seconds.
    sleep 35
    doctor_says 'no current copy of the metadata'
    lab power-off "$holder"
    on "$other" systemctl kill --signal CONT scmt-shared-follower
    eventually 60 has_the_address "$other"
    eventually 90 doctor_says 'The other master has newer metadata'
    lab power-on "$holder"
    writes_go_on node-3
    eventually 120 is_safe
    nothing_is_lost node-3 node-1
}

@test "chosen nodes keep copies too, and one's death loses nothing" {
    scmt install-plugin shared-storage --on 'node-[1-2]'
    holds_copies() { (($(chunks_on node-1) > 10 && $(chunks_on node-2) > 10)); }
    eventually 60 holds_copies
    board=$(board_of node-1)
    lab power-off "$board"
    writes_go_on node-3
    nothing_is_lost node-3 node-2
    eventually 120 copies_are '. == 2'
    lab power-on "$board"
    settle 3
}

@test "a reboot waits for the copies, and a node that leaves first passes its own on" {
    # What it held before its power cut may all have been copied again.
    gets_a_new_file() { on "$(active)" sh -c 'file=$(mktemp -p /cluster) && echo new >$file && mfsfileinfo $file' | grep -F 10.46.1.2:; }
    eventually 60 gets_a_new_file
    # A host that stops in good order keeps its copies for three minutes, so they are missing meanwhile.
    on node-1 systemctl stop scmt-shared-chunks
    run timeout 15 "$LAB/lab" enter "$(active)" scmt reboot node-2
    [[ $output == *'node-2: waits for a second copy of every file'* ]]
    run ! scmt standby end
    [[ $output == *'only one copy'* ]]
    on node-1 systemctl start scmt-shared-chunks
    has_rebooted() { [[ $(events_of node-2) == *reboot* ]] && node_is node-2 .drained false && node_is node-2 .health up; }
    eventually 90 has_rebooted
    board=$(board_of node-2)
    scmt remove-device node-2
    [[ $(chunks_on "$board") == 0 ]]
    is_plain "$board"
    [[ $(on "$(active)" mfscli -H 10.46.1.1 -SIC -s ' ') == *'missing: 0'*'endangered: 0'* ]]
    nothing_is_lost node-3 node-1
    on node-3 systemctl stop writer
}

@test "with the pair ended, an alert and the dashboard show the missing copy" {
    holder=$(active)
    eventually 60 copies_are '. == 2'
    scmt standby end
    on "$(other_than "$holder")" apt-get purge --yes scmt
    scmt uninstall-plugin shared-storage --yes
    [[ $(chunks_on node-1) == 0 ]]
    BROWSER_HOST=$holder start_browser
    BROWSER_HOST=$holder visit "http://localhost:7269/login?$(scmt dashboard 2>/dev/null | cut -d '?' -f 2)"
    BROWSER_HOST=$holder eventually 60 shows 'Free in /cluster [0-9.]+ GB A second copy is missing'
    BROWSER_HOST=$holder screenshot shared-folder
    BROWSER_HOST=$holder stop_browser
    has_alert() { scmt alerts --json | jq -e 'any(.rule == "shared-copies")'; }
    eventually 120 has_alert
    nothing_is_lost node-3 node-1
}

@test "a master that is alone does not serve a damaged log of changes, and doctor names the way on" {
    on "$(active)" mkdir -p /cluster/late/{1..200}
    damage_log "$(active)"
    on "$(active)" systemctl kill --signal KILL scmt-shared-metadata
    # It would be serving again by then.
    sleep 10
    command=$(doctor_says 'The disk has damaged its log of changes' | grep -oP 'run: sudo \K.*')
    on "$(active)" sh -c "$command"
    on node-1 timeout --signal KILL 120 test -d /cluster/late/1
    on node-1 test ! -e /cluster/late/200
    nothing_is_lost node-3 node-1
}

@test "the files move back as they are, and then every copy is deleted" {
    holder=$(active)
    put mirror /cluster/sample/stray <<<'written under the mount'
    shared_mode external "$holder"
    scmt wait --timeout 300
    is_plain "$holder" node-1 node-3
    sample_is_whole "$holder" node-1
    nothing_is_lost node-3 node-1
    [[ $(chunks_on "$holder") == 0 && $(old_files) == *'/.scmt-set-aside-'*/sample/stray* ]]
    [[ $(scmt submit --user ada --follow -- echo plain) == plain ]]
}
