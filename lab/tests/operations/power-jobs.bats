#!/usr/bin/env bats
# bats file_tags=slow
# Power control with jobs: hung nodes, idle nodes, shared plugs and the dashboard. The tests run in order.
# shellcheck disable=SC2016,SC2088
load ../helpers
load ../jobs
load ../browser
load ../power/devices

SITE=http://localhost:7269

setup_file() {
    fresh_master
    scmt init --interface eth1
    # One by one, so that node N is board N.
    for count in 1 2 3; do add_boards "$count"; done
    scmt install-plugin slurm --set slots=2
    # Slurm waits for a new boot time, and a container has the machine's. With -b, slurmd reports its own start.
    for node in node-{1,2,3}; do
        put "$node" /etc/systemd/system/slurmd.service.d/zz-lab.conf <<<$'[Service]\n'"Environment=\"SLURMD_OPTIONS=-N $node -b\""
    done
    scmt user add ada
    put_marked_job
    start_switch
    use_switch
    scmt power status
    start_browser
}

teardown_file() {
    stop_browser
    stop_switch
}

all_are() {
    scmt nodes --json | jq -e --arg healths "$*" '[.[].health] | join(" ") == $healths'
}

@test "a node that has hung is cycled, and its job runs again without the wait for an outage" {
    use_switch 'cycle-after: 10s'
    id=$(as ada 'scmt submit --on node-2 -- /cluster/marked hung /cluster/go')
    eventually 20 attempts_are hung 1 0
    lab power-off board-2
    eventually 100 attempts_are hung 2 0
    switched 'off 2 on 2'
    on master touch /cluster/go
    eventually 20 job_is "$id" .state 'done'
    no_attempts_overlap
}

@test "nodes that vanish together are not cycled" {
    lab unplug master
    eventually 20 all_are down down down
    sleep 20
    lab plug master
    settle 3
    switched ''
    use_switch
}

@test "a cut that misses its node is taken back, and an ordinary user switches nothing" {
    run -2 as ada 'scmt power off node-1'
    as ada 'scmt power status node-1'
    scmt power connect node-1 shelf 1.5
    on node-1 systemctl stop ssh
    on node-1 pkill -f '^sshd'
    eventually 40 node_is node-1 .health unavailable
    run -1 scmt power off node-1
    [[ $output == *'does not feed this node'* && ! -e $POWER/off-5 ]]
    on node-1 systemctl start ssh
    scmt power disconnect node-1
    settle 3
    power_is node-1 '.outlet == "1.1"'
}

@test "a cut that hits another node is taken back" {
    put master /etc/scmt/event.d/master.power.d/swapped.sh <<'END'
case $SCMT_POWER_ACTION in
    on) rm /cluster/power/off-2 ;;
    off) touch /cluster/power/off-2 ;;
    status) [[ -e /cluster/power/off-2 ]] && echo outlet a off || echo outlet a on ;;
esac
END
    power_settings <<<'devices: {mine: {driver: swapped}}'
    scmt power connect node-1 mine a
    run -1 scmt power off node-1
    [[ $output == *'seems to feed node-2'* ]]
    node_is node-1 .health off
    use_switch
    scmt power connect node-1 shelf 1.1
    scmt power on node-1
    switched 'off 2 on 2 off 1 on 1'
    scmt power disconnect node-1
    eventually 60 idle_slots 6
}

@test "power off waits for a job and outlasts a restart, and the dashboard switches the node on" {
    id=$(as ada 'scmt submit --on node-1 -- /cluster/marked kept /cluster/go2')
    eventually 30 attempts_are kept 1 0
    scmt power off node-1 --no-wait
    eventually 10 node_is node-1 .drained true
    on master systemctl restart scmtd
    on master touch /cluster/go2
    eventually 60 power_is node-1 '.health == "off"'
    job_is "$id" .state 'done'
    log_in root
    visit "$SITE/#/"
    eventually 30 shows '1 off'
    eventually 30 shows '12 W'
    screenshot power-cluster
    visit "$SITE/#/node/node-1"
    eventually 10 shows '1.1 of shelf, off'
    screenshot power-node
    press 'Power on'
    eventually 60 idle_slots 6
    switched 'off 1 on 1'
}

@test "idle nodes go off, except for one with a service and one with a login" {
    scmt install-plugin openmpi
    scmt apply - <<<'services: [{name: systemd-journald, on: node-1}]'
    on node-2 systemd-run --quiet --unit stays --uid ada sleep 600
    use_switch 'sleep-after: 10s'
    eventually 90 all_are up up asleep
    sleep 10
    all_are up up asleep
    on node-2 systemctl stop stays
    scmt apply --prune --yes - <<<'services: []'
    eventually 90 all_are asleep asleep asleep
    on master systemctl restart scmtd
    # A new daemon makes a new backup, and one node is switched on to keep it.
    eventually 60 all_are up asleep asleep
    eventually 90 all_are asleep asleep asleep
    scmt alerts --json | jq -e 'length == 0'
    scmt doctor
}

@test "a job, srun, a sweep and an MPI run each switch on the nodes that they need" {
    id=$(as ada 'scmt submit --on node-2 -- /cluster/marked woken 8')
    eventually 10 reason_has "$id" 'node-2 to be switched on'
    eventually 120 job_is "$id" .state 'done'
    attempts_are woken 1 1
    job_is "$id" .reruns 0
    node_is node-1 .health asleep
    [[ $(as ada 'srun --nodelist node-1 hostname') == node-1 ]]
    eventually 90 all_are asleep asleep asleep
    plan ada wake.pln <<<$'parameter n integer range from 1 to 6\ntask main\nexec true\nendtask'
    as ada 'timeout 150 scmt sweep run wake.pln'
    eventually 120 all_are asleep asleep asleep
    [[ $(as mpiuser 'timeout 150 ~/openmpi-run -n 3 hostname' | sort | xargs) == 'node-1 node-2 node-3' ]]
}

@test "a change reaches sleeping nodes, and they stay on once the setting is gone" {
    eventually 120 all_are asleep asleep asleep
    scmt user add bob
    on node-3 id bob
    eventually 120 node_is node-3 .health asleep
    use_switch
    eventually 90 all_are up up up
    eventually 60 idle_slots 6
    [[ $(as bob 'srun --nodes 3 hostname' | wc -l) == 3 ]]
}

@test "each plug switches its outlet, and only if every node on it is named" {
    put master-2 /root/plugs.py <"$BATS_TEST_DIRNAME/../power/plugs.py"
    install_on master-2 openssl
    on master-2 openssl req -x509 -newkey ed25519 -nodes -subj /CN=bmc -keyout /root/bmc.pem -out /root/bmc.pem
    on master-2 systemd-run --quiet python3 /root/plugs.py
    password='password: '\''pa"ss\ w&rd'\'
    power_settings <<END
devices:
  tasmota: {driver: tasmota, host: '$DEVICES:8001', $password}
  old: {driver: shelly, host: '$DEVICES:8002', $password}
  new: {driver: shelly, host: '$DEVICES:8003', $password}
  turing: {driver: turing-pi, host: '$DEVICES:8004', $password}
END
    eventually 60 scmt power connect 'node-[2-3]' tasmota 1
    run -2 scmt power off node-2
    [[ $output == *'also feeds node-3'* ]]
    : >"$POWER/log"
    power_is node-2 '.watts == 9 and .sharedWith == "node-3"'
    scmt power cycle 'node-[2-3]'
    switched 'off 2 off 3 on 2 on 3'
    for outlet in 'old 0' 'new 0' 'turing 1'; do
        # shellcheck disable=SC2086
        scmt power connect 'node-[2-3]' $outlet
        scmt power off 'node-[2-3]'
        power_is node-3 '.state == "off"'
        scmt power on 'node-[2-3]'
        switched 'off 2 off 3 on 2 on 3'
    done
}
