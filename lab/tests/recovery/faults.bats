#!/usr/bin/env bats
# Faults at random on two masters and their nodes, while users work. history.awk checks all that they were told.
# CHAOS_SEED repeats the choices of a run, and FAULTS sets their number.
# shellcheck disable=SC2016,SC2030,SC2031
# bats file_tags=slow
load ../helpers
load ../faults
load ../jobs
load ../standby
load ../storage

REGISTERS=(queue apply copy file)

setup_file() {
    cluster_for_faults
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

# A cluster that has stopped for good would lose nothing either.
writes_have_not_stopped() {
    awk -v now="$EPOCHSECONDS" '$1 == "ok" { last[$2] = $NF }
        END { for (key in last) if (now - last[key] >= 600) { print "no write to", key, "for ten minutes"; exit 1 } }' "$HISTORY"
}

# The lab is gone after the run, so this is all that is known of a lost job.
describe_lost_jobs() {
    local name id host
    for name in $(breaches "$HISTORY" | grep -oP 'job \K\S+'); do
        on mirror grep "^$name " /srv/common/marks | uniq --count || true
        id=$(scmt jobs --json | jq --arg name "$name" '.[] | select(.command | split(" ")[1] == $name).id')
        scmt jobs --json "$id" || continue
        scmt output "$id" || true
        for host in master master-2; do on "$host" grep --text "scmt-job-$id " /var/log/slurm/ended-jobs.log || true; done
    done
}

# repeat_fault FUNCTION COUNT SEED
repeat_fault() {
    local count
    RANDOM=$3
    for ((count = 0; count < $2; count++)); do
        $1
        writes_have_not_stopped
    done
}

@test "the checker takes a write that was not acknowledged either way, and finds each kind of breach" {
    [[ ! $(breaches <(printf '%s\n' 'try a 1' 'ok a 1' 'try a 2' 'read a 1' 'read a 2' 'submitted j' 'ended j')) ]]
    [[ $(breaches <(printf '%s\n' 'try a 1' 'ok a 1' 'try a 2' 'read a 2' 'read a 1')) == 'line 5: a is 1, and must be 2' ]]
    [[ $(breaches <(printf '%s\n' 'submitted j' two-active)) == $'line 2: both masters were active\nthe job j is lost' ]]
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
    describe_lost_jobs
    diff /dev/null <(breaches "$HISTORY")
    no_attempts_overlap
    for key in "${REGISTERS[@]}"; do
        (($(grep -c "^ok $key " "$HISTORY") > faults / 10 && $(longest_stall "$key") < 600))
    done
    (($(grep -c ^missed "$HISTORY") <= faults / 10))
    grep -q '^fault full' "$HISTORY"
}

@test "all hosts lose power just after the last write, and come back with it" {
    local value key holder
    : >"$HISTORY"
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

@test "the checker fails on a planted bug, by which the database drops a write that it has acknowledged" {
    : >"$HISTORY"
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
