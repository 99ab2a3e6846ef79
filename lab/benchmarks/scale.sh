#!/bin/bash
# One master with 100 light nodes, and with LAB_LIGHT. They are simulated: see LightNodes.java.
# shellcheck source=SCRIPTDIR/../lib/bench.sh
source "${0%/*}/../lib/bench.sh"
# shellcheck source=SCRIPTDIR/../lib/light-nodes.sh
source "${0%/*}/../lib/light-nodes.sh"

MANY=${LAB_LIGHT:-1024}
IDLE_SECONDS=30
LAST_RELEASE=cc0671d
QUERY='<Envelope><Body actor="bench"><Request action="Query"><Object>Node</Object></Request></Body></Envelope>'
declare -A measured

heartbeat_milliseconds() {
    master sh -c "cat \$(dirname \$(grep -l ^heartbeat /proc/$daemon/task/*/comm))/schedstat" | awk '{ print $1 / 1e6 }'
}

# api ROUTE [CURL-OPTION...]
api() {
    master curl --silent --fail --header @/root/token "${@:2}" "localhost:7269/api/v1/$1"
}

are_down() {
    sleep 0.2
    (($(api events?last=400 | master jq '[.[] | select(.kind == "disconnected")] | length') >= $1))
}

# join KEY COUNT [DEB]
join() {
    local before
    rm -f "$BENCH_DIR/shared-cluster"
    lab up
    lab install "${@:3}"
    quietly master scmt init --interface eth1
    start_light_nodes
    daemon=$(daemon_pid)
    before=$(cpu_milliseconds "$daemon")
    switch_light_nodes on "$2"
    measured[join,$1]=$(seconds_of master scmt wait --nodes "$2" --timeout 1500)
    measured[join-cpu,$1]=$(calculate "($(cpu_milliseconds "$daemon") - $before) / 1000")
    say "$2 joined in ${measured[join,$1]} s"
}

measure() {
    local count=$1 before beat
    join "$count" "$count"
    # A board that finds no free address asks again, which dhcpd logs.
    measured[refused,$count]=$(master journalctl --unit scmt-dhcpd | awk '/no free leases/ { count++ } END { print count + 0 }')
    master_install hyperfine
    # shellcheck disable=SC2016
    master sh -c 'echo "Authorization: Bearer $(scmt token create --role viewer)" >/root/token'
    master tee /root/query <<<"$QUERY" >/dev/null
    sleep 15

    before=$(cpu_milliseconds "$daemon") beat=$(heartbeat_milliseconds)
    sleep $IDLE_SECONDS
    measured[idle,$count]=$(calculate "($(cpu_milliseconds "$daemon") - $before) / 10 / $IDLE_SECONDS")
    measured[round,$count]=$(calculate "($(heartbeat_milliseconds) - $beat) / $IDLE_SECONDS")
    measured[threads,$count]=$(status_of "$daemon" Threads)
    measured[exec,$count]=$(mean_milliseconds 5 'scmt exec -- true')
    (($(api query --data-binary @/root/query | grep -o '<NodeId>' | wc -l) == count)) || die "the query lacks nodes"
    measured[query,$count]=$(mean_milliseconds 20 'curl --silent --fail --header @/root/token --data-binary @/root/query localhost:7269/api/v1/query')

    switch_light_nodes off 100
    measured[loss,$count]=$(seconds_of wait_until 60 are_down 100)
    sleep 10
    measured[memory,$count]=$(megabytes_of "$daemon" VmHWM)
    [[ $(daemon_pid) == "$daemon" ]] || die "scmtd was restarted"
}

measure 100
measure "$MANY"
join release "$MANY" "$("$LAB_SOURCE/release-package" $LAST_RELEASE)"

heading "scale: simulated nodes, all switched on at once"
worst=0
while IFS='|' read -r key name unit; do
    figure "$name, 100" "${measured[$key,100]}" "$unit"
    figure "$name, $MANY" "${measured[$key,$MANY]}" "$unit"
    [[ $key != loss ]] || continue
    growth=$(calculate "${measured[$key,$MANY]} / $MANY / (${measured[$key,100]} / 100)")
    figure '  cost per node' "$growth" times
    worst=$(calculate "$growth > $worst ? $growth : $worst")
done <<END
join|joining|s
join-cpu|CPU for joining|s
round|heartbeat round|ms of CPU
idle|idling|% of a core
exec|exec -- true|ms
query|node query|ms
threads|threads|
memory|peak memory|MB
loss|100 seen lost|s
END
figure "joining, release 0.1" "${measured[join,release]}" s
target 'all join in one wave' "${measured[refused,$MANY]} == 0"
target 'in half the time of release 0.1' "${measured[join,$MANY]} <= ${measured[join,release]} / 2"
target 'each cost per node at most 1.5 times that at 100' "$worst <= 1.5"
target 'under 512 MB' "${measured[memory,$MANY]} < 512"
target 'the loss is seen within 10 s' "${measured[loss,$MANY]} <= 10"
