#!/usr/bin/env bats
# A cluster that has users, with the default settings: passwords, admission, secrets and upkeep around their jobs.
# The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers
load ../jobs

setup_file() {
    fresh_cluster 3
    scmt install-plugin slurm --set slots=2
}

# occupy NODE: prints the id of a job of ada's that runs there until "release".
occupy() {
    local id
    as ada 'rm -f go'
    scmt drain "@all!$1" >&2
    id=$(as ada 'scmt submit -- "until [ -e go ]; do sleep 0.2; done"')
    eventually 20 job_is "$id" .state running
    scmt resume "@all!$1" >&2
    echo "$id"
}

# release JOB: it must end well, at its first attempt.
release() {
    as ada 'touch go'
    eventually 30 job_is "$1" .state 'done'
    job_is "$1" .reruns 0
}

boot_of() {
    on "$1" cat /proc/sys/kernel/random/boot_id
}

# has_event NODE KIND COUNT
has_event() {
    [[ $(events_of "$1" | grep -ow "$2" | wc -l) == "$3" ]]
}

munge_key() {
    on "$1" cksum /etc/munge/munge.key
}

@test "a master with a factory password takes no users, and keeps that password" {
    on master chpasswd <<<odroid:odroid
    run -1 scmt doctor
    [[ $output == *'master: The account odroid has a factory password'*'sudo passwd odroid'* ]]
    run -2 scmt user add ada
    [[ $output == *'Nobody was added.'*'sudo passwd odroid'* ]]
    opens master odroid odroid
    change_factory_password master
    run -0 scmt user add ada
    [[ $output == *"waits for 'scmt approve MAC'"* ]]
}

@test "with users, a new board and a new card wait until an admin names them, or lets any in" {
    lab power-on board-4
    eventually 30 node_is "$(mac_of board-4)" .phase pending
    board=$(board_of node-3)
    lab reflash "$board"
    eventually 60 node_is node-3 .phase pending
    settle 2
    finds_nothing on master grep -w node-3 /etc/hosts
    run -1 scmt retry @all
    # As dhcpd's classic line does.
    on master env --ignore-environment /usr/bin/scmt register-device "$(mac_of board-4)" "$(node_field "$(mac_of board-4)" .ip)"
    on "$board" test ! -e /var/lib/scmt
    on board-4 test ! -e /var/lib/scmt

    scmt retry node-3
    settle 3
    scmt register-device "$(mac_of board-4)" "$(node_field "$(mac_of board-4)" .ip)"
    settle 4

    lab power-on board-5
    eventually 30 node_is "$(mac_of board-5)" .phase pending
    scmt approve --any --for 30m
    eventually 60 node_is "$(mac_of board-5)" .name node-5
    scmt approve --any --for 0
    settle 5
}

@test "a secret reaches no log, listing or event, and goes with a purge" {
    put master /etc/scmt/plugins/leaky/plugin.yaml <<<$'settings: {token: "", url: ""}\nsecrets: [token]\nusage: "{{SCMT_SETTING_TOKEN}}"'
    step plugins/leaky/device.init.d/10-print.sh 'set -x; echo "$SCMT_SETTING_TOKEN $SCMT_SETTING_URL" | tee /root/got; exit 1'
    run -1 scmt install-plugin leaky --on node-1 --set-file token=- --set url=https://u:hush-url@example.org/ <<<hush-token
    holds node-1 /root/got 'hush-token https://u:hush-url@example.org/'
    said=$output$(scmt log node-1; scmt wait 2>&1; scmt plugins leaky; scmt events; on master journalctl --unit scmtd)
    [[ $said == *'*** https://u:***@example.org/'* && $said != *hush* ]]
    scmt uninstall-plugin leaky --purge
    eventually 10 bash -c '! "$0" enter master scmt uninstall-plugin leaky --purge' "$LAB/lab"
    said=$(scmt plugins leaky)
    [[ $said != *example.org* ]]
}

@test "a reboot waits for a job, names it, and goes on after a restart and a pulled cable" {
    id=$(occupy node-1) boot=$(boot_of node-1) board=$(board_of node-1)
    run -124 on master timeout 6 scmt reboot 'node-[1-2]'
    [[ $output == *"node-1: waits for job $id of ada"* ]]
    node_is node-1 .drained true
    node_is node-2 .drained false
    on master systemctl restart scmtd
    eventually 30 has_event node-1 drained 2
    lab unplug "$board"
    sleep 3
    lab plug "$board"
    [[ $(boot_of node-1) == "$boot" ]]
    release "$id"
    eventually 90 has_event node-2 rebooted 1
    has_event node-1 rebooted 1
    eventually 30 idle_slots 10
}

@test "resume calls off a poweroff that waits, and --now takes over from one" {
    id=$(occupy node-2) boot=$(boot_of node-2)
    scmt poweroff node-2 --yes --no-wait
    eventually 10 node_is node-2 .drained true
    [[ $(scmt resume node-2) == 'Cancelled the poweroff'* ]]
    node_is node-2 .drained false
    scmt reboot node-2 --no-wait
    run -1 scmt reboot node-2
    scmt reboot node-2 --now
    [[ $(boot_of node-2) != "$boot" ]]
    as ada 'touch go'
    eventually 120 job_is "$id" .state 'done'
    job_is "$id" .reruns 1
}

@test "an upgrade waits only for the job that a sweep has on the node" {
    plan ada long.pln <<<$'parameter n integer range from 1 to 500\ntask main\nexec sleep 2\nendtask'
    as ada 'scmt sweep run long.pln --no-wait'
    eventually 30 sweep_is 1 '.running == 10'
    run -0 scmt upgrade node-1
    sweep_is 1 '.state == "running" and .failed == 0'
    scmt sweep cancel 1
    eventually 60 idle_slots 10
}

@test "a swap waits for the other node's job, and ends though the daemon is killed in it" {
    first=$(node_field node-1 .mac) second=$(node_field node-2 .mac) id=$(occupy node-2)
    run -124 on master timeout 6 scmt renumber node-1 2
    [[ $output == *"waits for job $id of ada"* ]]
    release "$id"
    eventually 30 node_is "$second" '.id > 5' true
    on master systemctl kill --kill-whom=main --signal=KILL scmtd
    eventually 120 node_is "$second" .name node-1
    node_is "$first" .name node-2
    settle 5
    eventually 60 idle_slots 10
}

@test "a node stays if a plugin fails to leave it" {
    step plugins/sticky/device.uninstall.d/10-save.sh 'echo no room for its data; exit 1'
    scmt install-plugin sticky --on node-5
    run -1 scmt remove-device node-5
    [[ $output == *'It stays a node, as sticky/device.uninstall.d/10-save.sh failed: no room for its data'* ]]
    settle 5
    eventually 30 idle_slots 10
    step plugins/sticky/device.uninstall.d/10-save.sh true
}

@test "a removed board keeps nothing of the cluster's, and can be adopted again" {
    board=$(board_of node-5) key=$(munge_key master)
    scmt remove-device node-5
    run on "$board" sh -c 'pgrep -x "slurmd|munged"; getent passwd ada; grep -l "node-1\|:9999" /etc/hosts /etc/ssh/ssh_known_hosts /etc/apt/sources.list
        find /etc/munge /var/lib/scmt -type f -size +0 2>/dev/null; true'
    [[ $output == '' && $(munge_key master) == "$key" ]]
    run ! opens "$board" odroid odroid
    [[ $output == *'Authentication failure'* ]]
    opens "$board" odroid "$(scmt password "$(mac_of "$board")")"
    scmt approve "$(mac_of "$board")"
    settle 5
    eventually 30 idle_slots 10
}

@test "what a board knew that is removed while out of reach stops working, and running jobs go on" {
    board=$(board_of node-5) id=$(occupy node-1)
    lab unplug "$board"
    run -0 scmt remove-device node-5
    [[ $output == *'It was not cleaned'* ]]
    settle 4
    lab plug "$board"
    [[ $(munge_key node-4) == "$(munge_key master)" ]]
    run ! on master unmunge < <(on "$board" munge --no-input)
    [[ $output == *'Invalid credential'* ]]
    release "$id"
    [[ $(as ada 'timeout 60 srun --nodes 4 hostname' | sort | xargs) == 'node-1 node-2 node-3 node-4' ]]
}
