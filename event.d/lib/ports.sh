# shellcheck shell=bash
# Who listens where.

# port_holder tcp|udp PORT OUR-UNITS ADDRESS...: prints what keeps us from that port of those addresses, if anything does.
# OUR-UNITS is a pattern. The kernel's own servers are skipped.
port_holder() {
    local address users program unit
    while read -r _ _ _ address _ users; do
        # Java's IPv4 addresses show as [::ffff:127.0.0.1].
        address=${address%:*} address=${address#'[::ffff:'} address=${address%]}
        [[ $address != *%* || ${address#*%} == @(lo|"$SCMT_INTERFACE") ]] || continue
        [[ " * 0.0.0.0 ${*:4} " == *" ${address%\%*} "* && $users =~ \"([^\"]*)\",pid=([0-9]+) ]] || continue
        program=${BASH_REMATCH[1]}
        unit=$(grep -shoE -m 1 '[^/]+\.service$' "/proc/${BASH_REMATCH[2]}/cgroup") || true
        if [[ $users == *,pid=1,* ]]; then
            unit=$(systemctl list-sockets --no-legend --full | awk -v port=":$2\$" '$1 ~ port { unit = $2 } END { print unit }')
        fi
        # shellcheck disable=SC2053 # It is a pattern.
        [[ $unit != $3 ]] || continue
        echo "$program${unit:+ ($unit)}"
        return
    done < <(ss --no-header --listening --numeric --processes "--$1" "sport = :$2")
}

# require_port PORT OUR-UNITS ADVICE: for a check step. Names whatever else has that TCP port.
require_port() {
    local holder
    holder=$(port_holder tcp "$1" "$2" 127.0.0.1 "$SCMT_MASTER_IP" "$SCMT_NODE_IP")
    [[ ! $holder ]] || fail "Port $1 on the $([[ $SCMT_NODE_ID == 0 ]] && echo master || echo node) is taken by $holder. $3"
}
