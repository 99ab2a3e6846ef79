#!/bin/bash
# A fixed address is a DHCP reservation, which works whatever manages the board's network.
source "$SCMT_LIB"
source "$SCMT_DIR/dhcp/configure.sh"

[[ $SCMT_DHCP_SERVER == external ]] || configure_dhcp

# An address that has gone to another MAC would be unreachable for half a minute.
ip neighbour flush dev "$SCMT_INTERFACE" to "$SCMT_NETWORK"
