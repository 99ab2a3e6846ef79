#!/bin/bash
source "$SCMT_LIB"

[[ $SCMT_DHCP_SERVER != external ]] || exit 0
for server in $(perl "$SCMT_DIR/helpers/dhcp-offers.pl" "$SCMT_INTERFACE" "$SCMT_NODE_MAC" | sort -u); do
    [[ $server == "$SCMT_MASTER_IP" || $server == "$SCMT_OWN_IP" ]] ||
        finding "Another DHCP server, $server, answers on $SCMT_INTERFACE. Boards may take its addresses." \
            "Unplug the router or the uplink from the cluster's switch, or set dhcp.server to external."
done
