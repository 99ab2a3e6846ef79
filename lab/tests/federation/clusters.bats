#!/usr/bin/env bats
# master-3 observes master-2, which observes master and its two nodes. The tests run in order.
# shellcheck disable=SC2016,SC2030,SC2031
# bats file_tags=slow
load ../helpers
load ../jobs
load ../browser

setup_file() {
    local host
    slurm_cluster 2
    for host in master-2 master-3; do
        lab power-on $host
        lab install $host
        # Their switch is the first master's, so they serve no DHCP on it.
        put $host /etc/systemd/network/50-eth1.network <<<$'[Match]\nName=eth1\n[Network]\nAddress='"192.168.7.${host#*-}/24"
        on $host networkctl reload
        on $host /usr/lib/systemd/systemd-networkd-wait-online --interface eth1
        put $host /etc/scmt/conf.d/own.yaml <<<"{cluster: {name: $host}, dhcp: {server: external}}"
        on $host scmt init --interface eth1
    done
    for host in master master-2 master-3; do
        put $host /etc/scmt/conf.d/remote.yaml <<<'remote: {address: 0.0.0.0}'
        on $host systemctl restart scmtd
    done
}

top() {
    on master-3 scmt "$@"
}

# top_sees 'CLUSTER STATE UP'...
top_sees() {
    [[ $(top clusters | awk 'NR > 2 && NF { print $1, $2, $4 } !NF { exit }') == "$(printf '%s\n' "$@")" ]]
}

@test "three daemons form a tree, and no cycle" {
    scmt token create --role admin | on master-2 scmt cluster add room 198.51.100.2 --certificate "$(scmt certificate)"
    on master-2 scmt token create --role admin | top cluster add north scmt://198.51.100.3
    eventually 30 top_sees 'north live 0' 'north/room live 2'
    run -2 scmt cluster add top 198.51.100.4 <<<"$(top token create --role viewer)"
    [[ $output == *cycle* ]]
}

@test "nodes, the query and alerts cover them all" {
    [[ $(top nodes --json | jq -r 'map("\(.cluster)/\(.name)") | join(" ")') == 'north/room/node-1 north/room/node-2' ]]
    top query - <<<'<Envelope><Body actor="a"><Request action="Query"><Object>Node</Object></Request></Body></Envelope>' |
        grep '<NodeId>north/room/node-2</NodeId>'
    lab power-off "$(board_of node-2)"
    eventually 120 bash -c "'$LAB/lab' enter master-3 scmt alerts | grep 'node-down.*north/room/node-2'"
}

@test "a job is sent to a named cluster" {
    [[ $(top submit --cluster north/room --user ada --follow 'echo $USER $HOSTNAME') == 'ada node-1' ]]
    top jobs --cluster north/room --json 1 | jq -e '.[0].state == "done"'
    run -2 top submit --cluster north/rom true
    [[ $output == *north/room* ]]
}

@test "the Submit page sends a job to a named cluster, and shows it there" {
    BROWSER_HOST=master-3
    start_browser
    visit "$(top dashboard 2>/dev/null)"
    visit http://localhost:7269/#/submit
    eventually 10 shows Cluster
    type_into command 'echo from $HOSTNAME'
    type_into cluster north/room
    press Submit
    shown=0
    eventually 30 shows 'done.*north/room.*Output.*from node-1' || shown=$?
    stop_browser
    ((shown == 0))
}

@test "when the middle observer dies, its parent reaches its children directly" {
    lab power-off master-2
    eventually 60 top_sees 'north stale 0' 'north/room direct 1'
    lab power-on "$(board_of node-2)"
    eventually 90 top_sees 'north stale 0' 'north/room direct 2'
}

@test "a cluster out of reach shows its last state, in the dashboard too" {
    lab unplug uplink
    eventually 60 top_sees 'north stale 0' 'north/room stale 2'
    top nodes --json | jq -e 'length == 2 and all(.stale)'
    run -1 top doctor master
    [[ $output == *'The cluster north/room is stale. It does not answer'* ]]
    export BROWSER_HOST=master-3
    start_browser
    visit "$(top dashboard 2>/dev/null)"
    eventually 20 shows 'north/room stale 2 of 2 nodes were up.*node-2'
    hides History
    has_no_complaints
    stop_browser
    lab plug uplink
    lab power-on master-2
    eventually 90 top_sees 'north live 0' 'north/room live 2'
}
