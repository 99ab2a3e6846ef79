# shellcheck shell=bash
# Two bridges, "cluster" and "internet", in a namespace of their own. A cable is a veth pair
# whose far end is a port named after the host.

switch_start() {
    group_spawn switch "$RUNNING/switch.log" unshare --net "$CALL" switch_run
    wait_until 10 test -s "$RUNNING/switch.pid" || die "no switch: $(cat "$RUNNING/switch.log")"
}

switch_run() {
    local bridge ipv6=/proc/sys/net/ipv6/conf/default/disable_ipv6
    # A switch sends nothing of its own.
    [[ ! -e $ipv6 ]] || echo 1 >"$ipv6"
    for bridge in cluster internet; do
        ip link add "$bridge" up type bridge mcast_snooping 0
    done
    echo $$ >"$RUNNING/switch.pid"
    exec sleep infinity
}

# Asks the control group, as the saved number may be another process's after a crash.
switch_pid() {
    grep -sx "$(cat "$RUNNING/switch.pid" 2>/dev/null)" "$CGROUP/switch/cgroup.procs"
}

on_switch() {
    local pid
    pid=$(switch_pid) || die "the switch is gone; start again with: lab/lab up"
    nsenter --target "$pid" --net "$@"
}

# The MAC at the end of the cable that plug and unplug act on.
host_mac() {
    case $1 in
        master) echo 02:00:00:00:00:01 ;;
        master-*) echo "02:00:00:00:00:0${1#master-}" ;;
        mirror) echo 02:00:00:00:01:01 ;;
        board-*) printf '00:1e:06:30:0a:%02x\n' "${1#board-}" ;;
    esac
}

# One line a network card: device, MAC, bridge, port.
host_cards() {
    case $1 in
        mirror) echo "eth0 $(host_mac mirror) internet mirror" ;;
        master)
            echo "eth0 02:00:00:00:01:02 internet uplink"
            echo "eth1 $(host_mac master) cluster master"
            ;;
        master-*)
            echo "eth0 02:00:00:00:02:0${1#master-} internet uplink-${1#master-}"
            echo "eth1 $(host_mac "$1") cluster $1"
            ;;
        *) echo "eth0 $(host_mac "$1") cluster $1" ;;
    esac
}

# Runs in the host's new network namespace.
network_connect() {
    local device mac bridge port
    # A new namespace inherits this from the machine, which would hide a missing gateway step.
    echo 0 >/proc/sys/net/ipv4/ip_forward
    while read -r device mac bridge port; do
        ip link add "$device" address "$mac" type veth peer name "$port" netns "$(switch_pid)"
        on_switch ip link set dev "$port" master "$bridge"
        [[ -e $RUNNING/unplugged/$port ]] || on_switch ip link set dev "$port" up
    done < <(host_cards "$1")
}

port_exists() {
    on_switch ip link show dev "$1" &>/dev/null
}

# The kernel frees a dead host's namespace in its own time; until then it would answer pings.
network_disconnect() {
    local port
    while read -r _ _ _ port; do
        on_switch ip link delete dev "$port" 2>/dev/null || ! port_exists "$port"
    done < <(host_cards "$1")
}

cable_plug() {
    rm -f "$RUNNING/unplugged/$1"
    if port_exists "$1"; then on_switch ip link set dev "$1" up; fi
}

cable_unplug() {
    touch "$RUNNING/unplugged/$1"
    if port_exists "$1"; then on_switch ip link set dev "$1" down; fi
}
