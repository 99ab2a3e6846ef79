#!/bin/bash
# Reads the whole InfiniBand fabric from this host's adapter.
# time-limit: 300
source "$SCMT_LIB"

# A port may have no cable, or be set to Ethernet. The daemon then asks another host.
has_active_port() {
    local port
    for port in /sys/class/infiniband/*/ports/*; do
        [[ $(<"$port/link_layer") != InfiniBand || $(<"$port/state") != *ACTIVE ]] || return 0
    done
    return 1
}
[[ ! $(compgen -G '/sys/class/infiniband/*/ports/*') ]] || has_active_port || exit 0

has_command ibnetdiscover || install_packages infiniband-diags
topology=$(ibnetdiscover) || fail "ibnetdiscover failed on $HOSTNAME. Does it have an InfiniBand port with a cable?"
# It exits with 1 when it has found errors. A threshold would hide a counter's first errors.
counters=$(ibqueryerrors --skip-sl --threshold-file /dev/null 2>/dev/null) || true
[[ $counters == *'## Summary'* ]] || fail "ibqueryerrors failed on $HOSTNAME."
printf '%s\n' "$counters" "$topology" | awk -f "$SCMT_DIR/helpers/infiniband-ports.awk"
