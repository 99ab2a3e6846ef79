#!/bin/bash
# A DHCP server on a school's LAN takes the school offline.
source "$SCMT_LIB"

[[ -e /sys/class/net/$SCMT_INTERFACE ]] ||
    fail "The master has no interface $SCMT_INTERFACE. Run 'scmt init' to see which it has."

[[ $SCMT_DHCP_SERVER != external ]] || exit 0

# A USB adapter and a built-in port may swap names at boot, which would put us on the uplink.
known=$SCMT_STATE_DIR/mac-of-$SCMT_INTERFACE
if [[ -e $known && $(<"$known") != "$SCMT_NODE_MAC" ]] && other=$(interface_with "$(<"$known")" 2>/dev/null); then
    fail "The port that was $SCMT_INTERFACE is now called $other. Run: scmt init --interface $other" \
        "If you did move the cable, delete $known."
fi

default_routes=$(ip -4 route show default dev "$SCMT_INTERFACE")
# A second master that was plugged in before it joined has a lease from the first, as a board would.
[[ ! $SCMT_PEER_IP ]] || default_routes=$(grep -v " via $SCMT_MASTER_IP " <<<"$default_routes" || true)
if [[ $default_routes && $SCMT_ALLOW_DEFAULT_ROUTE != true ]]; then
    fail "$SCMT_INTERFACE carries the default route, so other people's machines may be on it." \
        "Name the interface that leads only to the boards, or override this with 'scmt init --force'."
fi

while read -r _ interface _ address _; do
    [[ $interface == "$SCMT_INTERFACE" || $address == "$SCMT_MASTER_IP/"* ]] ||
        fail "The cluster's network $SCMT_NETWORK overlaps $address on $interface." \
            "Set cluster.network and cluster.base-address in /etc/scmt/scmt.yaml."
done < <(ip -4 -o address show to "$SCMT_NETWORK")

put_file "$known" <<<"$SCMT_NODE_MAC"
