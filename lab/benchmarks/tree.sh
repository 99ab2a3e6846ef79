#!/bin/bash
# The relay tree among 32 simulated nodes and among LAB_LIGHT: what a loss costs, and what the daemon gains.
# shellcheck source=SCRIPTDIR/../lib/bench.sh
source "${0%/*}/../lib/bench.sh"
# shellcheck source=SCRIPTDIR/../lib/light-nodes.sh
source "${0%/*}/../lib/light-nodes.sh"

FEW=32 MANY=${LAB_LIGHT:-1024} LOSSES=3 IDLE_SECONDS=15
declare -A recovery repair idle

tree_field() {
    master scmt tree --json | master jq -r ".[0]$1"
}

# measure_idle KEY
measure_idle() {
    local before
    sleep 5
    before=$(cpu_milliseconds "$daemon")
    sleep $IDLE_SECONDS
    idle[$1]=$(calculate "($(cpu_milliseconds "$daemon") - $before) / 10 / $IDLE_SECONDS")
}

unplug_and_wait() {
    switch_light_nodes unplug "$2"
    wait_until 60 tree_is ".lastRepair.lost == [\"$1\"]"
}

# lose_relays KEY: each time a child of the master, which has the most nodes below it.
lose_relays() {
    local loss node address seconds=() milliseconds=()
    for ((loss = 0; loss < LOSSES; loss++)); do
        node=$(tree_field '.nodes[0].node')
        address=$(master scmt nodes --json "$node" | master jq -r '.[0].ip')
        seconds+=("$(seconds_of unplug_and_wait "$node" "$address")")
        milliseconds+=("$(tree_field .lastRepair.millis)")
        (($(tree_field '| (.lastRepair.moved | length) - .fanOut') <= 1)) || die "more than the neighbours moved"
    done
    recovery[$1]=$(median "${seconds[@]}") repair[$1]=$(median "${milliseconds[@]}")
}

fresh_master
start_light_nodes
daemon=$(daemon_pid)
present=0
for count in $FEW "$MANY"; do
    for fan_out in off 2 4 8; do
        switch_light_nodes on $((count - present))
        quietly master scmt wait --nodes "$count" --timeout 1500
        present=$count
        set_fan_out $fan_out "$count"
        measure_idle "$fan_out,$count"
        [[ $fan_out != off ]] || continue
        lose_relays "$fan_out,$count"
        present=$((count - LOSSES))
    done
done

heading "tree: a relay is unplugged, among simulated nodes"
for count in $FEW "$MANY"; do
    for fan_out in off 2 4 8; do
        figure "idling, $count, fan-out $fan_out" "${idle[$fan_out,$count]}" '% of a core'
    done
done
for fan_out in 2 4 8; do
    for count in $FEW "$MANY"; do
        figure "recovery, $count, fan-out $fan_out" "${recovery[$fan_out,$count]}" "s, of which the repair takes ${repair[$fan_out,$count]} ms"
    done
    target "with fan-out $fan_out, at most 1.5 times as long at $MANY" "${recovery[$fan_out,$MANY]} <= 1.5 * ${recovery[$fan_out,$FEW]}"
    target 'also without the time to notice the loss' "${repair[$fan_out,$MANY]} <= 1.5 * ${repair[$fan_out,$FEW]}"
done
