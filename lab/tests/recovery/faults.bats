#!/usr/bin/env bats
# Faults at random on two masters and their nodes, while users work. history.awk checks all that they were told.
# CHAOS_SEED repeats the choices of a run, and FAULTS sets their number.
# shellcheck disable=SC2016,SC2030,SC2031
# bats file_tags=slow
load ../helpers
load ../jobs
load ../standby
load ../storage

REGISTERS=(queue apply copy file)
KEEPERS=(master master-2 node-1)

setup_file() {
    LAB_CARD_MB=6000 replicated_pair 3
    shared_mode replicated
    settle 3
    scmt install-plugin shared-storage --on node-1
    scmt install-plugin slurm --set slots=2
    scmt user add ada
    put_marked_job
    # So that a takeover does not begin with apt.
    scmt standby switch
    eventually 60 serves master-2
    settle 3
    # What the test itself has written must outlast the power cuts.
    for host in master master-2 board-{1..3}; do on "$host" sync --file-system /; done
}

setup() {
    HISTORY=$BATS_FILE_TMPDIR/history
    rm -f "$HISTORY.stop"
}

teardown() {
    touch "$HISTORY.stop"
}

note() {
    echo "$* $EPOCHSECONDS" >>"$HISTORY"
}

breaches() {
    awk -f "$LAB/tests/history.awk" "$1"
}

# longest_stall KEY: the most seconds from one acknowledged write to the next, or to the end of the faults.
longest_stall() {
    awk -v key="$1" '($1 == "ok" && $2 == key) || $1 == "calm" { if (last && $NF - last > most) most = $NF - last; last = $NF }
        END { print most + 0 }' "$HISTORY"
}

# ask USER SCRIPT: on the active master. A paused daemon never answers.
ask() {
    local host
    host=$(active) && on "$host" timeout 20 su - "$1" -c "$2"
}

# write_register KEY VALUE
write_register() {
    case $1 in
        queue) ask root "scmt queue set set --max-time $2s" ;;
        apply) ask root "echo 'queues: {applied: {max-time: $2s}}' >applied.yaml && scmt apply --no-wait applied.yaml" ;;
        copy) ask root "echo $2 >register && scmt copy -w node-1 register /var/tmp/" ;;
        # The shell's own ">" would not hear of an error that comes as the file is closed.
        file) ask ada "scmt exec -w node-2 'echo $2 | dd of=register.$2 conv=fsync status=none && mv register.$2 register'" ;;
    esac
}

read_register() {
    case $1 in
        queue) ask root 'scmt queue list --json' | jq -er '.[] | select(.name == "set").maxSeconds' ;;
        apply) ask root 'scmt queue list --json' | jq -er '.[] | select(.name == "applied").maxSeconds' ;;
        copy) ask root 'scmt exec -w node-1 cat /var/tmp/register' | sed -n 's/^node-1: //p' | grep . ;;
        file) ask ada 'cat register' ;;
    esac
}

note_read() {
    local value
    value=$(read_register "$1") && note read "$1" "$value"
}

# Each write follows a read, which may be the first after a fault.
register_client() {
    local value=100
    until [[ -e $HISTORY.stop ]]; do
        if ! grep -q "^ok $1 " "$HISTORY" || note_read "$1"; then
            note try "$1" $((++value))
            ! write_register "$1" $value || note ok "$1" $value
        fi
        sleep 3
    done
}

job_client() {
    local count=0
    until [[ -e $HISTORY.stop ]]; do
        count=$((count + 1))
        ! ask ada "scmt submit --retries 20 -- /cluster/marked job-$count $((count % 9))" || note submitted "job-$count"
        sleep 5
    done
}

# The first master is asked twice, as the address may move between two questions.
address_watcher() {
    local holder last=master-2
    until [[ -e $HISTORY.stop ]]; do
        if holder=$(active); then
            [[ $holder == "$last" ]] || note takeover
            last=$holder
        elif has_the_address master && has_the_address master-2 && has_the_address master; then
            note two-active
        fi
        sleep 0.5
    done
}

# fault KIND HOST SECONDS
fault() {
    local outcome=fault
    case $1 in
        power) lab power-off "$2" ;;
        cable) lab unplug "$2" ;;
        full) fill_disk "$2" ;;
        pause-*) on "$2" systemctl kill --kill-whom=main --signal=STOP "${1#*-}" ;;
        kill-*) on "$2" systemctl kill --kill-whom=main --signal=KILL "${1#*-}" ;;
    esac || outcome=missed
    note $outcome "$@"
    sleep "$3"
    case $1 in
        power) lab power-on "$2" ;;
        cable) lab plug "$2" ;;
        full) empty_disk "$2" ;;
        pause-*) on "$2" systemctl kill --kill-whom=main --signal=CONT "${1#*-}" || true ;;
    esac
}

# A fault often comes while the cluster still recovers from the last one.
masters_fault() {
    local kinds=(power power cable cable full {pause,kill}-{scmtd,scmt-replica-server} kill-scmt-shared{,-chunks,-metadata}) hosts=(master master-2)
    local kind=${kinds[RANDOM % ${#kinds[@]}]} host=${hosts[RANDOM % 2]}
    [[ $kind != *-metadata ]] || host=$(active || echo "$host")
    fault "$kind" "$host" $((RANDOM % 13))
    sleep $((RANDOM % 14))
}

# A service is struck on the board that runs it.
nodes_fault() {
    local kinds=(power cable cable full {pause,kill}-{scmt-tie-breaker,scmt-shared-chunks,slurmd})
    local kind=${kinds[RANDOM % ${#kinds[@]}]} host=board-$((1 + RANDOM % 3)) board
    for board in "$host" board-{1..3}; do
        [[ $kind == *-* ]] && on "$board" systemctl --quiet is-active "${kind#*-}" && host=$board && break
    done
    fault "$kind" "$host" $((RANDOM % 7))
    sleep $((RANDOM % 5))
}

# repeat_fault FUNCTION COUNT SEED
repeat_fault() {
    local count
    RANDOM=$3
    for ((count = 0; count < $2; count++)); do $1; done
}

@test "the checker takes a write that was not acknowledged either way, and finds each kind of breach" {
    [[ ! $(breaches <(printf '%s\n' 'try a 1' 'ok a 1' 'try a 2' 'read a 1' 'read a 2' 'submitted j' 'ended j')) ]]
    [[ $(breaches <(printf '%s\n' 'try a 1' 'ok a 1' 'try a 2' 'read a 2' 'read a 1')) == 'line 5: a is 1, and must be 2' ]]
    [[ $(breaches <(printf '%s\n' 'submitted j' two-active)) == $'line 2: both masters were active\nthe job j is lost' ]]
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

@test "a job that meets only full disks runs when one has room again" {
    for host in board-{1..3}; do fill_disk "$host"; done
    id=$(ask ada 'scmt submit --retries 0 -- true')
    eventually 60 all_nodes_are_drained
    for host in board-{1..3}; do empty_disk "$host"; done
    eventually 180 job_is "$id" .state 'done'
    # The next test needs a certain node, whose timer may be two minutes away.
    for host in board-{1..3}; do on "$host" systemctl start scmt-slurm-reopen; done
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

@test "nothing that was acknowledged is lost, and no job overlaps itself" {
    local clients=() key faults=${FAULTS:-75} on_nodes
    echo "CHAOS_SEED=${CHAOS_SEED:=2026}"
    : >"$HISTORY"
    for client in "${REGISTERS[@]/#/register_client }" job_client address_watcher; do
        $client &>/dev/null 3>&- &
        clients+=($!)
    done
    sleep 10
    repeat_fault nodes_fault $((faults - faults * 3 / 10)) $((CHAOS_SEED + 1)) 3>&- &
    on_nodes=$!
    repeat_fault masters_fault $((faults * 3 / 10)) "$CHAOS_SEED"
    wait $on_nodes
    note calm
    touch "$HISTORY.stop"
    wait "${clients[@]}"

    eventually 240 is_whole
    eventually 400 no_job_is_open
    for key in "${REGISTERS[@]}"; do
        # A read that a fault has caught can hold up its file for two minutes.
        eventually 240 note_read "$key"
        echo "# $key: $(grep -c "^ok $key " "$HISTORY") writes, at most $(longest_stall "$key") s apart" >&3
    done
    on mirror awk '$3 == "end" { print "ended", $1 }' /srv/common/marks >>"$HISTORY"
    echo "# $(cut -d ' ' -f 1 "$HISTORY" | sort | uniq -c | xargs)" >&3
    diff /dev/null <(breaches "$HISTORY")
    no_attempts_overlap
    # A cluster that had stopped for good would lose nothing either.
    for key in "${REGISTERS[@]}"; do
        (($(grep -c "^ok $key " "$HISTORY") > faults / 10 && $(longest_stall "$key") < 600))
    done
    (($(grep -c ^missed "$HISTORY") <= faults / 10))
    grep -q '^fault full' "$HISTORY"
}

# cut_power HOST...: all five, in that order.
cut_power() {
    lab power-off "$@"
    lab power-on master master-2 board-{1..3}
    eventually 300 is_whole
}

@test "all hosts lose power just after the last write, and come back with it" {
    local value key holder
    for value in 11 12 13; do
        for key in file apply copy queue; do
            note try $key $value
            eventually 120 write_register $key $value
            note ok $key $value
        done
        holder=$(active)
        cut_power "$holder" "$(other_than "$holder")" board-{1..3}
        for key in "${REGISTERS[@]}"; do eventually 240 note_read "$key"; done
        diff /dev/null <(breaches "$HISTORY")
    done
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

@test "doctor leads to a file whose copies are all damaged" {
    local chunk host
    on node-2 su ada -c 'seq 1000 >~/"my data"'
    chunk=$(on master mfsfileinfo '/cluster/home/ada/my data' | grep -oE '[0-9A-F]{16}_[0-9A-F]{8}')
    for host in "${KEEPERS[@]}"; do
        on "$host" systemctl stop scmt-shared-chunks
        on "$host" find /var/lib/scmt-shared -name "chunk_$chunk.mfs" -exec dd if=/dev/zero of={} bs=1 seek=8192 count=9 conv=notrunc ';'
        on "$host" systemctl start scmt-shared-chunks
    done
    run ! on master timeout --signal KILL 150 cat '/cluster/home/ada/my data'
    eventually 120 on "$(active)" grep -xF '/cluster/home/ada/my\ data' /run/scmt-shared/unreadable
    run ! scmt doctor master
    [[ $output == *'listed in /run/scmt-shared/unreadable'* ]]
    on master mfsfilerepair '/cluster/home/ada/my data'
    eventually 60 is_safe
}

@test "a copy of the metadata stops before the room for its log is used up, and catches up afterwards" {
    local other
    other=$(other_than "$(active)")
    follower_is() { [[ $(on "$other" systemctl is-active scmt-shared-follower) == "$1" ]]; }
    eventually 60 follower_is active
    fill_disk "$other"
    # Each link adds 4 kB to the log, which has 8 MiB at most.
    on node-2 timeout --signal KILL 240 su ada -c 'cd; for i in $(seq 2200); do ln -s "$(printf %04000d 0)" long-$i; done'
    eventually 10 follower_is failed
    empty_disk "$other"
    eventually 240 is_safe
    old=$(active)
    lab power-off "$old"
    eventually 120 has_folders long 2200
    lab power-on "$old"
    eventually 240 is_whole
}

@test "the checker fails on a planted bug, by which the database drops a write that it has acknowledged" {
    on "$(active)" mariadb --socket /run/scmt-replica-server/socket scmt \
        <<<'CREATE TRIGGER bug BEFORE INSERT ON queues FOR EACH ROW SET NEW.max_time = 7'
    note try queue 99
    write_register queue 99
    note ok queue 99
    old=$(active)
    lab power-off "$old"
    eventually 90 serves "$(other_than "$old")"
    note_read queue
    [[ $(breaches "$HISTORY") == *'queue is 7, and must be 99' ]]
}
