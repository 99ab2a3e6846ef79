#!/usr/bin/env bats
# Resource offers, on two nodes of nine slots. The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow
load ../helpers
load ../jobs
load ../browser

EXAMPLE='python3 /usr/share/scmt/examples/framework.py'
SITE=http://localhost:7269

setup_file() {
    fresh_cluster 2
    scmt install-plugin slurm --set slots=9 --set outage=8 --set accounting=off
    scmt user add ada
    scmt user add bob
    install_on master python3
    eventually 30 idle_slots 18
    put_marked_job
}

# api USER ROUTE JSON
api() {
    as "$1" "curl --silent --fail-with-body --header @<(echo Authorization: Bearer \$(<.config/scmt/token)) --json @- $SITE/api/v1/$2" <<<"$3"
}

# refused CODE TEXT USER ROUTE JSON
refused() {
    run -22 api "${@:3}"
    jq -e --arg code "$1" --arg text "$2" '.error | .code == $code and (.message | contains($text))' <<<"$output"
}

# start NAME OPTION...: ada's example framework, on the lines in her file of that name.
start() {
    on master systemd-run --quiet --collect --unit "framework-$1" --uid ada --working-directory /cluster/home/ada \
        sh -c "exec $EXAMPLE $1 $1 ${*:2} >>$1.log 2>&1"
}

has_ended() {
    ! on master systemctl is-active "framework-$1"
}

# frameworks_are JQ-TEST
frameworks_are() {
    scmt frameworks --json | jq -e "$1"
}

# tasks_are NAME JQ-TEST
tasks_are() {
    scmt frameworks tasks --json "ada/$1" | jq -e "$2"
}

# runs NAME COUNT
runs() {
    tasks_are "$1" "map(select(.state == \"running\")) | length == $2"
}

@test "a user registers, takes an offer, hears the task's states until she confirms them, and kills it" {
    api ada register-framework '{"framework": "mine"}'
    offer=$(api ada poll-framework '{"framework": "mine", "tasks": 2, "memory": 100, "waitSeconds": 5}' |
        jq -er '.[0].offers[0] | select([.cores, .memory, .tasks] == [2, 200, 2]) | .id')
    refused bad-input 'room for 2 tasks' ada answer-offer '{"framework": "mine", "offer": "'"$offer"'", "tasks": [{"words": ["true"], "cores": 3}]}'
    answer='{"framework": "mine", "offer": "'$offer'", "tasks": [{"name": "<b>$(x)", "cores": 2,
        "words": ["sh", "-c", "echo $USER $SLURM_CPUS_PER_TASK $SLURM_MEM_PER_NODE \"$0\"; sleep 300", "$(hush);"]}]}'
    job=$(api ada answer-offer "$answer" | jq -e '.[0].job')
    refused gone 'Poll for a new one' ada answer-offer "$answer"
    eventually 20 holds master "/cluster/jobs/$job.out" 'ada 2 100 $(hush);'

    api ada kill-task '{"framework": "mine", "job": '"$job}"
    eventually 20 job_is "$job" .state cancelled
    for _ in 1 2; do
        receipt=$(api ada poll-framework '{"framework": "mine"}' |
            jq -er '.[0] | select([.updates[].state] == ["queued", "running", "cancelled"] and .updates[0].name == "<b>$(x)") | .receipt')
    done
    api ada poll-framework '{"framework": "mine", "receipt": "'"$receipt"'"}' | jq -e '.[0].updates == []'
    scmt usage --json | jq -e 'map([.user, .jobs]) == [["ada", 1]]'
    [[ $(on master journalctl --unit scmtd && as bob 'scmt frameworks tasks --json ada/mine; scmt jobs --json') != *hush* ]]
}

@test "a framework is its user's, and each limit says what to do" {
    for route in poll-framework remove-framework; do refused denied "is ada's" bob $route '{"framework": "ada/mine"}'; done
    refused denied 'as bob only' bob register-framework '{"framework": "ada/other"}'
    refused bad-input 'not a valid framework name' bob register-framework '{"framework": "a b"}'
    refused bad-input 'There is no folder' bob register-framework '{"framework": "f", "directory": "/cluster/none"}'
    for number in {1..10}; do api bob register-framework '{"framework": "f'"$number"'"}'; done
    refused bad-input 'scmt frameworks remove' bob register-framework '{"framework": "f11"}'
    refused bad-input 'no task of bob/f1' bob kill-task '{"framework": "f1", "job": 1}'
    api bob poll-framework '{"framework": "f1", "tasks": 1, "cores": 10, "waitSeconds": 2}' | jq -e '.[0].reason | contains("cannot give that")'
    api bob remove-framework '{"framework": "f10"}'
    frameworks_are 'map(select(.user == "bob")) | length == 9'
    scmt user remove bob
    frameworks_are 'all(.user == "ada")'
    scmt user add bob
}

@test "a framework that falls silent loses its offers to the jobs that wait" {
    api ada register-framework '{"framework": "mine"}'
    api ada poll-framework '{"framework": "mine", "tasks": 99, "waitSeconds": 5}' | jq -e '[.[0].offers[].cores] == [9, 9]'
    job=$(as bob 'scmt submit true')
    plain=$(as bob 'sbatch --parsable --output /dev/null --wrap "touch plain-ran"')
    frameworks_are '.[0].offeredCores == 18'
    job_is "$job" .state queued
    [[ $(on master squeue --noheader --jobs "$plain" --format %T) == PENDING ]]
    eventually 30 job_is "$job" .state 'done'
    eventually 10 on master test -e /cluster/home/bob/plain-ran
    frameworks_are '.[0] | .offeredCores == 0 and (.connected | not)'
    as ada 'scmt frameworks remove mine'
}

@test "tasks of 1 core and 4 of 18 parts of the memory, against tasks of 3 cores and 1 part, settle at 3 and 2" {
    scmt drain node-2
    part=$(($(on master sinfo --noheader --nodes node-1 --format %m) / 18))
    as ada 'for _ in {1..99}; do echo sleep 600; done | tee tall >wide'
    start tall --cores 1 --memory $((4 * part))
    eventually 20 runs tall 4
    start wide --cores 3 --memory $part
    eventually 20 runs wide 1
    # Whichever task ends, the shares come to 3 and 2, and then stay there.
    for name in tall wide tall tall wide; do
        scmt cancel "$(tasks_are $name 'map(select(.state == "running"))[0].job')"
        eventually 20 runs tall 3
        eventually 20 runs wide 2
        # A task that is queued now would have got cores that were promised already.
        frameworks_are 'map([.tasks, .offeredCores]) == [[3, 0], [2, 0]]'
    done
    run -0 as bob 'scmt frameworks'
    echo "$output" >&3
    [[ $output == *ada/tall*connected*67%*ada/wide*connected*67%* ]]
}

@test "the dashboard shows them, and their user removes one with its tasks" {
    start_browser
    log_in ada
    visit "$SITE/#/jobs"
    eventually 10 shows 'Frameworks ada/tall connected.*3 tasks.*share 67%.*ada/wide.*2 tasks · 6 cores'
    for width in 360 1280; do
        pretend $width light
        eventually 5 fits
        screenshot "frameworks-$width"
    done
    press 'Remove framework ada/wide'
    answer accept
    eventually 10 frameworks_are 'map(.name) == ["tall"]'
    has_no_complaints
    stop_browser
    scmt frameworks remove ada/tall
    eventually 20 has_ended tall
    [[ $(as ada 'tail -n 1 tall.log') == *'has no'* ]]
    eventually 30 no_job_is_open
}

@test "each line runs once, though the framework and the daemon are killed" {
    scmt resume node-2
    as ada 'for n in {1..60}; do echo "sleep 2; echo $n >>once.out"; done >once'
    start once
    eventually 20 tasks_are once 'length > 0'
    on master systemctl kill --signal KILL framework-once
    eventually 10 has_ended once
    start once
    eventually 30 tasks_are once 'length > 20'
    on master kill -KILL "$(daemon_pid)"
    eventually 120 has_ended once
    tasks_are once 'length == 60 and all(.state == "done")'
    diff <(seq 60) <(as ada 'sort -n once.out')
    [[ $(as ada 'grep " done on " once.log | sort -u | wc -l') == 60 ]]
}

@test "a task behind a pulled cable is unknown, then fails, and its framework starts it elsewhere" {
    as ada 'echo /cluster/marked cut /cluster/end-cut >cut'
    start cut
    eventually 20 tasks_are cut '.[0].state == "running"'
    node=$(tasks_are cut '.[0].node' | jq -r .)
    board=$(board_of "$node")
    lab unplug "$board"
    eventually 20 tasks_are cut '.[0].state == "unknown"'
    eventually 120 tasks_are cut 'map([.state, .exit]) == [["failed", null], ["running", null]] and .[0].node != .[1].node'
    lab plug "$board"
    on master touch /cluster/end-cut
    eventually 30 has_ended cut
    attempts_are cut 2 1
    no_attempts_overlap
    eventually 60 idle_slots 18
}

@test "the example does not run a line again whose job SCMT has forgotten, until the framework is removed" {
    as bob "echo 'echo one >>ran' >lines && timeout 60 $EXAMPLE once lines"
    # The note of a job that is older than all that are kept.
    as bob "echo 'echo two >>ran' >>lines && tail -n 1 .once.tasks | jq -c '.job = 0 | .name = \"once 2\"' >>.once.tasks"
    as bob "timeout 60 $EXAMPLE once lines"
    holds master /cluster/home/bob/ran one
    as bob "scmt frameworks remove once && timeout 60 $EXAMPLE once lines"
    [[ $(on master sort /cluster/home/bob/ran | xargs) == 'one one two' ]]
    as bob 'scmt frameworks remove once'
}

@test "a restored master has the frameworks, their tasks and the updates that they had not confirmed" {
    api ada register-framework '{"framework": "kept", "weight": 7}'
    offer=$(api ada poll-framework '{"framework": "kept", "tasks": 1, "waitSeconds": 5}' | jq -er '.[0].offers[0].id')
    api ada answer-offer '{"framework": "kept", "offer": "'"$offer"'", "tasks": [{"words": ["sleep 600"]}]}'
    eventually 20 tasks_are kept '.[0].state == "running"'
    scmt backup /cluster/backup
    lab reflash master
    lab install
    change_factory_password master
    on master rm -r /cluster/home /cluster/jobs
    scmt restore /cluster/backup
    frameworks_are 'map([.name, .weight]) == [["cut", 1], ["kept", 7], ["once", 1]]'
    tasks_are once 'length == 60'
    eventually 90 tasks_are kept '.[0].state == "failed"'
    api ada poll-framework '{"framework": "kept"}' | jq -e '[.[0].updates[].state] == ["queued", "running", "failed"]'
}
