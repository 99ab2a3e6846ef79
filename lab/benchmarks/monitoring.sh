#!/bin/bash
# What being monitored costs a node, beside gmond at the same interval, and what it costs the daemon.
# shellcheck source=SCRIPTDIR/../lib/bench.sh
source "${0%/*}/../lib/bench.sh"

WINDOW=120
SAMPLED=(board-1 board-2 board-3 board-4)

# nanoseconds HOST PATTERN: the processor time of the control groups whose paths match, with all that has ended in them.
nanoseconds() {
    find "$CGROUP/$1" -regextype posix-extended -regex "$2/cpu.stat" -exec awk '$1 == "usage_usec" { print $2 "000" }' {} + |
        awk '{ sum += $1 } END { printf "%.0f\n", sum }'
}

# on_sampled PATTERN
on_sampled() {
    local board sum=0
    for board in "${SAMPLED[@]}"; do
        sum=$((sum + $(nanoseconds "$board" "$1")))
    done
    echo "$sum"
}

# Sets scmt to all that sshd and its children use, the heartbeat included.
read_clocks() {
    scmt=$(on_sampled '.*/(ssh\.service|user\.slice)')
    gmond=$(on_sampled '.*/ganglia-monitor\.service')
    daemon=$(nanoseconds master '.*/scmtd\.service')
}

# start_gmond HOST EDITS: with Debian's own settings, changed by that sed script.
start_gmond() {
    quietly on_host "$1" bash -ec 'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install --yes ganglia-monitor'
    on_host "$1" sed -E -i "$2" /etc/ganglia/gmond.conf
    on_host "$1" systemctl restart ganglia-monitor
}

# TN is the age of a value in seconds.
hosts_heard_lately() {
    master bash -c 'cat </dev/tcp/127.0.0.1/8649' | grep -c 'NAME="cpu_user" .* TN="[0-9]"'
}

shared_cluster
SAMPLED=("${SAMPLED[@]::LAB_BOARDS}")
start_gmond master '/^ *(mcast_join|bind) = /d; s/mute = no/mute = yes/'
for board in "${SAMPLED[@]}"; do
    # Each group that changes is sent every five seconds, to the master alone. The lab's switch copies a multicast
    # to every board on the sender's time, which would make gmond dearer the more boards there are.
    start_gmond "$board" 's/deaf = no/deaf = yes/; 0,/mcast_join = .*/s//host = 10.46.1.1/
        s/(collect_every|time_threshold) = [0-9]{2,3}\b/\1 = 5/'
done
sleep 30
read_clocks
before=("$scmt" "$gmond" "$daemon")
sleep $WINDOW
read_clocks
(($(hosts_heard_lately) == ${#SAMPLED[@]})) || die "gmond did not report from every board"
for host in master "${SAMPLED[@]}"; do
    quietly on_host "$host" systemctl disable --now ganglia-monitor
done

per_sample="1e6 / ${#SAMPLED[@]} / ($WINDOW / 5)"
scmt=$(calculate "($scmt - ${before[0]}) / $per_sample")
gmond=$(calculate "($gmond - ${before[1]}) / $per_sample")
daemon=$(calculate "($daemon - ${before[2]}) / 1e7 / $WINDOW")
resident=$(megabytes_of "$(daemon_pid)" VmRSS)

heading "monitoring: $LAB_BOARDS idle boards, for $WINDOW s"
figure "scmt, on a node in 5 s" "$scmt" ms
figure 'gmond, on a node in 5 s' "$gmond" ms
figure 'scmt / gmond' "$(calculate "$scmt / $gmond")" times
figure 'scmtd' "$daemon" '% of a core'
figure 'scmtd, resident' "$resident" MB
target 'no more than gmond' "$scmt <= $gmond"
target 'the daemon idles under 2% and 200 MB' "$daemon < 2 && $resident < 200"
