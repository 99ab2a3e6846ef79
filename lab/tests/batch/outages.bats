#!/usr/bin/env bats
# Jobs through pulled cables and dead boards. The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow
load ../helpers
load ../jobs
load ../chaos

setup_file() {
    slurm_cluster 3
    put_marked_job
}

# start NAME OPTION...: prints the id of a running job of ada's that lasts until "finish NAME".
start() {
    local id
    id=$(as ada "scmt submit ${*:2} -- /cluster/marked $1 /cluster/end-$1")
    eventually 30 job_is "$id" .state running
    echo "$id"
}

finish() {
    on master touch "${@/#//cluster/end-}"
}

@test "the checker finds an attempt that lives on beside the next" {
    [[ $(overlaps <<<$'a 1 start\nb 2 start\na 1 lives\na 3 start\na 3 end\nb 2 end') == '' ]]
    [[ $(overlaps <<<$'a 1 start\na 3 start\na 1 end\na 3 end') == 'a: 1 ran beside 3' ]]
}

@test "two minutes without a node's cable cost no job of any kind, and each state is true" {
    board=$(board_of node-1)
    kept=$(start kept --on node-1 --retries 0)
    plain=$(as ada 'sbatch --parsable --nodelist node-2 --output /dev/null --wrap "/cluster/marked plain /cluster/end-plain"')
    late=$(start late --on node-2 --time 200s)
    plan ada cut.pln <<<$'parameter n integer range from 1 to 2\ntask main\nexec /cluster/marked sweep-$n /cluster/end-sweep\nendtask'
    unwanted=$(start unwanted --on node-3)
    sweep=$(as ada 'scmt sweep run --no-wait cut.pln')
    eventually 30 sweep_is "$sweep" '.running == 2'

    lab unplug "$board"
    out=$SECONDS
    eventually 12 node_is node-1 .health down
    eventually 5 job_is "$kept" .state unknown
    sleep $((120 - (SECONDS - out)))
    lab plug "$board"
    eventually 60 job_is "$kept" .state running
    no_alert() { [[ $(scmt alerts --json) == '[]' ]]; }
    eventually 30 no_alert

    # For longer than a lease lasts.
    lab unplug master
    out=$SECONDS
    eventually 15 job_is "$late" .state unknown
    [[ $(as ada "scmt cancel $late $unwanted") == *'as soon as its nodes answer'* ]]
    finish late
    sleep $((175 - (SECONDS - out)))
    job_is "$unwanted" .state cancelling
    [[ $(scmt alerts --json | jq -c 'map([.rule, .node])') == '[["cut-off","master"]]' ]]
    lab plug master
    eventually 90 job_is "$unwanted" .state cancelled
    job_is "$late" .state 'done'

    finish kept plain sweep
    as ada "timeout 150 scmt sweep wait $sweep"
    eventually 30 job_is "$kept" .state 'done'
    for name in kept plain late sweep-1 sweep-2; do attempts_are $name 1 1; done
    attempts_are unwanted 1 0
    [[ $(on master scontrol show job "$plain") == *COMPLETED*Restarts=0* ]]
}

@test "a node that stays cut off ends its jobs, and only then do they run elsewhere" {
    scmt install-plugin slurm --set outage=8
    eventually 60 idle_slots 6
    # The watchdog has just started again. Even the first node to ping it must keep its voters.
    on master systemctl restart scmt-master-watchdog
    for _ in {1..15}; do
        finds_nothing on master grep -r -e ' -$' /var/lib/scmt-watchdog
        sleep 0.1
    done
    id=$(start moved)
    board=$(board_of "$(job_field "$id" .nodes)")
    lab unplug "$board"
    eventually 90 attempts_are moved 2 0
    finish moved
    eventually 20 job_is "$id" .state 'done'
    lab plug "$board"
    eventually 90 idle_slots 6
    no_attempts_overlap
}

@test "a node that loses only the master keeps its job, however long" {
    id=$(start apart --on node-1)
    on master nft 'add table ip apart; add chain ip apart input { type filter hook input priority 0; }; add rule ip apart input ip saddr 10.46.1.2 drop'
    sleep 50
    job_is "$id" .state unknown
    on master nft delete table ip apart
    finish apart
    eventually 90 job_is "$id" .state 'done'
    attempts_are apart 1 1
}

@test "a job runs again when one of its nodes comes back without it, with the daemon away" {
    eventually 60 idle_slots 6
    id=$(start wide --nodes 3)
    board=$(board_of node-3)
    on master systemctl stop scmtd
    lab power-off "$board"
    lab power-on "$board"
    eventually 60 on master sh -c '! squeue --noheader | grep .'
    on master systemctl start scmtd
    eventually 90 attempts_are wide 2 0
    finish wide
    eventually 20 job_is "$id" .state 'done'
}

@test "amid random faults every job ends well, and no two attempts overlap" {
    job_storm 25
}
