#!/usr/bin/env bats
# Faults of a pair with a replicated /cluster that faults.bats meets too seldom by chance.
# shellcheck disable=SC2016,SC2030,SC2031
# bats file_tags=slow
load ../helpers
load ../faults
load ../jobs
load ../standby
load ../storage

KEEPERS=(master master-2 node-1)

setup_file() {
    cluster_for_faults
}

# From a master, whose root may enter every folder.
list_changes() {
    on "$(active)" timeout --signal KILL 100 find /cluster/changes -printf '%p %y %U %G %m %s %n %Ts %l\n' | sort
}

# Each makes MooseFS apply its log of changes.
crash_metadata_server() {
    on "$(active)" systemctl kill --signal=KILL scmt-shared-metadata
    sleep 2
    eventually 120 both_have_the_metadata
}

crash_active_master() {
    local holder
    holder=$(active)
    lab power-off "$holder"
    eventually 90 serves "$(other_than "$holder")"
    lab power-on "$holder"
    eventually 240 both_have_the_metadata
}

both_have_the_metadata() {
    local findings
    is_whole || return 1
    findings=$(scmt doctor master) || true
    echo "$findings"
    [[ $findings != *'is not served'* && $findings != *'no current copy'* ]]
}

@test "each kind of change to a file outlasts a crash of the metadata server, and a takeover" {
    local before crash
    for crash in crash_metadata_server crash_active_master; do
        on "$(active)" sh -c 'mkdir -p $0 && cd $0 && python3 -' /cluster/changes/$crash <"$BATS_TEST_DIRNAME/every-change.py"
        # The kernel keeps a file's attributes for a second.
        sleep 2
        before=$(list_changes)
        $crash
        diff --text <(echo "$before") <(list_changes)
    done
}

# change_all_copies FILE SCRIPT: the script has a copy's path in $0.
change_all_copies() {
    local chunk host
    chunk=$(on master mfsfileinfo "$1" | grep -oE '[0-9A-F]{16}_[0-9A-F]{8}')
    for host in "${KEEPERS[@]}"; do
        on "$host" systemctl stop scmt-shared-chunks
        on "$host" find /var/lib/scmt-shared -name "chunk_$chunk.mfs" -exec bash -ec "$2" {} ';'
        on "$host" systemctl start scmt-shared-chunks
    done
}

@test "doctor leads to a file whose copies are all damaged" {
    on node-2 su ada -c 'seq 1000 >~/"my data"'
    change_all_copies '/cluster/home/ada/my data' 'dd if=/dev/zero of=$0 bs=1 seek=8192 count=9 conv=notrunc'
    run ! on master timeout --signal KILL 150 cat '/cluster/home/ada/my data'
    eventually 120 on "$(active)" grep -xF '/cluster/home/ada/my\ data' /run/scmt-shared/unreadable
    run ! scmt doctor master
    [[ $output == *'listed in /run/scmt-shared/unreadable'* ]]
    on master mfsfilerepair '/cluster/home/ada/my data'
    eventually 60 is_safe
}

# has_wrong_versions FILE
has_wrong_versions() {
    (($(on master mfsfileinfo "$1" | grep -c 'WRONG VERSION') == 2))
}

# repair_new_file FILE: its copies get another version than the metadata has, as a power cut can leave them.
repair_new_file() {
    on master sh -c 'seq 1000 >$0' "$1"
    # The version is in the copy's header, in its name, and in the chunk server's index.
    change_all_copies "$1" 'printf "\6" | dd of=$0 bs=1 seek=19 conv=notrunc status=none
        mv $0 ${0%?.mfs}6.mfs
        rm ${0%/*/*}/.chunkdb'
    eventually 30 has_wrong_versions "$1"
    on master mfsfilerepair "$1" | grep -E 'chunks repaired: +1$'
    on master sh -c 'echo 1001 >>$0' "$1"
}

@test "a repair, and what is written after it, outlasts a crash of the metadata server and a takeover" {
    local file
    repair_new_file /cluster/repaired-1
    repair_new_file /cluster/repaired-2
    crash_metadata_server
    repair_new_file /cluster/repaired-3
    crash_active_master
    for file in /cluster/repaired-{1..3}; do
        on master timeout --signal KILL 100 cat "$file" | cmp - <(seq 1001)
    done
    eventually 240 is_safe
}

# make_folders NAME: 200 changes, which fill more than one block of MooseFS's log.
make_folders() {
    on node-2 timeout --signal KILL 240 su ada -c "mkdir -p ~/$1-{1..200}"
}

# has_folders PATTERN COUNT: ls would wait for an hour if no master served.
has_folders() {
    [[ $(on "$(active)" ss --no-header --listening --tcp 'sport = :9421') ]] &&
        (($(on node-2 su ada -c 'ls ~' | grep -cE "^$1-") == $2))
}

@test "the copy fills a gap in a damaged log of changes, whichever master serves next" {
    local holder other
    holder=$(active) other=$(other_than "$holder")
    make_folders damaged
    damage_log "$holder"
    crash_metadata_server
    has_folders damaged 200

    make_folders damaged-again
    damage_log "$holder"
    sleep 2
    on "$other" sync
    lab power-off "$holder"
    # Long enough to be the last in the database's group, and too short to take over.
    sleep 5
    lab power-off "$other"
    lab power-on "$other"
    eventually 180 has_the_address "$other"
    lab power-on "$holder"
    eventually 240 both_have_the_metadata
    eventually 120 has_folders damaged 400
}

@test "changes that were made on a full disk outlast a crash of the metadata server, and a takeover" {
    local holder host
    holder=$(active)
    for host in "$(other_than "$holder")" "$holder"; do
        fill_disk "$host"
        make_folders "full-$host"
        # The standby flushes its log each second.
        sleep 2
        empty_disk "$host"
        make_folders "after-$host"
        eventually 240 is_whole
    done
    holder=$(active)
    # As after a power cut, the last line of the log is unfinished.
    on "$holder" bash -ec 'systemctl kill --kill-whom=main --signal=STOP scmt-shared-metadata
        printf "99999: 1|CRE" >>"$(echo /var/lib/scmt-shared/*/metadata/"$(</run/scmt-shared/term)")/changelog.0.mfs"
        systemctl kill --kill-whom=main --signal=KILL scmt-shared-metadata'
    eventually 60 has_folders '(full|after)-master' 800
    lab power-off "$holder"
    eventually 120 has_folders '(full|after)-master' 800
    lab power-on "$holder"
    eventually 240 is_whole
}

@test "a master that is slow to stop its services, and soon active again, has the other's changes" {
    local holder other
    # A standby that has just booted has no copy yet, and would wait for the original.
    eventually 60 is_safe
    holder=$(active) other=$(other_than "$holder")
    on "$holder" systemd-run --unit slow-to-stop --collect --property={PartOf,After}=scmt-active.service \
        --property KillSignal=SIGCONT --property TimeoutStopSec=120 sleep infinity
    lab unplug "$holder"
    eventually 90 serves "$other"
    make_folders after-the-cable
    lab plug "$holder"
    eventually 90 stands_by "$holder"
    scmt standby switch
    eventually 60 has_the_address "$holder"
    on "$holder" systemctl kill --signal=KILL slow-to-stop || true
    eventually 120 is_whole
    eventually 60 has_folders after-the-cable 200
}

all_nodes_are_drained() {
    [[ $(on "$(active)" sinfo --noheader --Node --format %E | sort -u) == 'SlurmdSpoolDir is full' ]]
}

# server_is_in_the_group HOST
server_is_in_the_group() {
    [[ $(on "$1" bash /usr/share/scmt/replica/state.sh) == serving ]]
}

@test "all hosts lose power just after the standby has fetched a full copy of the database" {
    local holder other signal
    # A supervisor that is paused cannot sync the copy.
    for signal in STOP CONT; do
        holder=$(active) other=$(other_than "$holder")
        on "$other" sh -c 'systemctl stop scmt-replica scmt-replica-server && rm -r /var/lib/scmt/replica/data/scmt && sync && systemctl start scmt-replica'
        eventually 30 on "$other" systemctl is-active scmt-replica-server
        on "$other" systemctl kill --kill-whom=main --signal=$signal scmt-replica
        eventually 120 server_is_in_the_group "$other"
        [[ $signal == STOP ]] || eventually 30 on "$other" test ! -e /var/lib/scmt/replica/unsynced
        cut_power "$other" "$holder" board-{1..3}
    done
}

@test "a job that meets only full disks runs when one has room again" {
    for host in board-{1..3}; do fill_disk "$host"; done
    id=$(ask ada 'scmt submit --retries 0 -- true')
    eventually 60 all_nodes_are_drained
    for host in board-{1..3}; do empty_disk "$host"; done
    eventually 180 job_is "$id" .state 'done'
    # The next test needs a certain node, whose timer may be two minutes away.
    for host in board-{1..3}; do on "$host" systemctl start scmt-slurm-reopen; done
}

@test "jobs that meet a node whose /cluster has not connected run when it has" {
    local board
    board=$(board_of node-3)
    scmt drain 'node-[1-2]'
    on "$board" nft 'add table ip test; add chain ip test out { type filter hook output priority 0; }; add rule ip test out tcp dport 9421 reject'
    on "$board" systemctl restart scmt-shared-mount
    id=$(ask ada 'scmt submit --retries 0 -- true')
    ask ada 'sbatch --wrap "touch plain-ran"'
    eventually 60 reason_has "$id" 'could not start on node-3'
    on "$board" systemctl start scmt-slurm-reopen
    [[ $(ask root 'sinfo --noheader --nodes node-3 --format %E') == 'Prolog error' ]]
    ask ada 'test ! -e plain-ran'
    on "$board" nft delete table ip test
    eventually 20 on "$board" test -d /cluster/home
    on "$board" systemctl start scmt-slurm-reopen
    eventually 60 job_is "$id" .state 'done'
    # Slurm lets a requeued job wait for two minutes.
    eventually 200 ask ada 'test -e plain-ran'
    scmt resume 'node-[1-2]'
}

@test "a job that gets the id of one that still runs is started again, and its node is opened" {
    local holder epilog=/usr/local/lib/scmt/slurm/epilog
    holder=$(active)
    scmt drain 'node-[2-3]'
    on "$holder" sh -ec 'systemctl stop slurmctld; cp -a /var/lib/slurm/slurmctld /run/older; systemctl start slurmctld'
    # So the node keeps the job's id for a while after the controller has disowned it.
    on node-1 sed --in-place '1a sleep 15' "$epilog"
    ask ada 'sbatch --wrap "touch began; sleep 60"'
    eventually 20 ask ada 'test -e began'
    on "$holder" sh -ec 'systemctl stop slurmctld; rm -r /var/lib/slurm/slurmctld; mv /run/older /var/lib/slurm/slurmctld; systemctl start slurmctld'
    id=$(ask ada 'scmt submit --retries 0 -- true')
    eventually 60 on "$holder" journalctl --unit slurmctld --grep 'Duplicate jobid'
    on node-1 sed --in-place 2d "$epilog"
    eventually 200 job_is "$id" .state 'done'
    scmt resume 'node-[2-3]'
}

# start_appender FOLDER: it adds to each file once, since a later write would make MooseFS drop a stale copy.
start_appender() {
    on node-2 su ada -c "mkdir ~/$1 && cd ~/$1 && for i in {1..300}; do echo first >\$i; done"
    on node-2 install -m 666 /dev/null "/srv/common/$1"
    on node-2 systemd-run --quiet --uid ada --working-directory "/cluster/home/ada/$1" perl -MIO::Handle -e '
        open my $log, ">>", $ARGV[0] or die;
        for my $name (1 .. 300) {
            open my $file, ">>", $name or die;
            print $file "second\n" and $file->flush and $file->sync and close $file or die;
            print $log "$name\n" and $log->flush or die;
            select undef, undef, undef, 0.02;
        }' "/srv/common/$1"
    eventually 30 on mirror grep -x 20 "/srv/common/$1"
}

# has_every_append FOLDER
has_every_append() {
    on master timeout --signal KILL 200 bash -ec 'for name in $(</srv/common/$0); do
        [[ $(<"/cluster/home/ada/$0/$name") == first?second ]] || { echo "$name has lost its append" && exit 1; }
    done' "$1"
}

# Copies of a chunk have one name only if MooseFS takes them for the same.
chunks_with_unequal_copies() {
    local host
    for host in "${KEEPERS[@]}"; do
        on "$host" find /var/lib/scmt-shared -name 'chunk_*.mfs' -size +8k -execdir md5sum {} +
    done | sort --unique | awk 'seen[$2]++ { print $2 }'
}

@test "a host that loses power just after a write does not come back with a stale copy" {
    local host
    for host in "$(board_of node-1)" "$(other_than "$(active)")"; do
        start_appender "one-$host"
        lab power-off "$host"
        lab power-on "$host"
        eventually 240 on mirror grep -x 300 "/srv/common/one-$host"
        eventually 300 is_safe
        has_every_append "one-$host"
    done
    diff /dev/null <(chunks_with_unequal_copies)
}

@test "many programs write at once, though MooseFS sets 640 MiB aside for each" {
    on node-2 su ada -c 'mkdir ~/many && cd ~/many && for w in {1..24}; do
        for i in {1..40}; do echo line; sleep 0.1; done >$w & sleep 0.05
    done; wait'
    (($(on master sh -c 'cat /cluster/home/ada/many/*' | grep -cx line) == 24 * 40))
}

# leave_no_room HOST: for copies. The host itself keeps a part of its 2 GiB.
leave_no_room() {
    on "$1" bash -ec 'fallocate --length $(($(df --output=avail --block-size=1M / | tail -n 1) - 1500))M /filler'
}

@test "one disk with room is no room for two copies, and a write to a full /cluster waits" {
    local host
    metric_is master shared_free '. > 1e8'
    for host in "${KEEPERS[@]:0:2}"; do leave_no_room "$host"; done
    eventually 120 metric_is master shared_free '. == 0'
    metric_is master shared_disk '. == 100'
    run ! scmt doctor master
    [[ $output == *'/cluster is almost full. It has 0B free.'* ]]

    leave_no_room node-1
    # A chunk server looks at its disk once a minute.
    sleep 65
    on node-2 systemd-run --quiet --uid ada --unit waiting bash -c 'seq 100000 | dd of=~/waited conv=fsync && touch ~/has-waited'
    sleep 20
    on node-2 systemctl --quiet is-active waiting
    for host in "${KEEPERS[@]}"; do empty_disk "$host"; done
    eventually 180 on node-2 su ada -c 'test -e ~/has-waited'
    on master cat /cluster/home/ada/waited | cmp - <(seq 100000)
    eventually 240 is_safe
}

has_empty_file_without_a_copy() {
    on master timeout --signal KILL 60 find /cluster/home/ada -name 'new.*' -empty -exec mfscheckfile {} + | grep ' 0 copies'
}

@test "a power cut of all hosts loses no synced append, and leaves no file that cannot be used" {
    local round holder
    for round in {1..8}; do
        on node-2 systemd-run --quiet --uid ada bash -c 'cd; while echo line; do sleep 0.05; done >>open.log &
            for w in 1 2 3 4; do while echo >new.$$w.$$SRANDOM; do sleep 0.02; done & done; wait'
        start_appender "all-$round"
        # The metadata server goes last, so that it records chunks which nobody makes.
        holder=$(active)
        cut_power "$(board_of node-1)" "$(other_than "$holder")" "$holder" "$(board_of node-2)" "$(board_of node-3)"
        eventually 120 on node-2 su ada -c 'touch ~/probe'
        sleep 10
        has_every_append "all-$round"
        ! has_empty_file_without_a_copy || break
    done
    ((round < 8))
    eventually 300 is_safe
    on node-2 timeout --signal KILL 200 su ada -c 'cd; grep -m 1 line open.log && cat open.log new.* >/dev/null && echo more | tee --append $(find new.* -empty) >/dev/null'
}

@test "a copy of the metadata stops before the room for its log is used up, and catches up afterwards" {
    local other batch
    other=$(other_than "$(active)")
    follower_is() { [[ $(on "$other" systemctl is-active scmt-shared-follower) == "$1" ]]; }
    eventually 60 follower_is active
    # Each link adds 4 kB to the log, which has 8 MiB at most. Room keeps coming free, as stale copies are deleted.
    for batch in {1..4}; do
        fill_disk "$other"
        on node-2 timeout --signal KILL 120 su ada -c "cd; for i in {1..1000}; do ln -s $(printf %04000d 0) long-$batch-\$i; done"
    done
    eventually 10 follower_is failed
    empty_disk "$other"
    eventually 240 is_safe
    old=$(active)
    lab power-off "$old"
    eventually 120 has_folders long 4000
    lab power-on "$old"
    eventually 240 is_whole
}
