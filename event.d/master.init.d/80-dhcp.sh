#!/bin/bash
# Last, so that a board finds every other service when it gets its first address.
source "$SCMT_LIB"

if [[ $SCMT_DHCP_SERVER == external ]]; then
    remove_unit scmt-dhcpd.service
    exit 0
fi

source "$SCMT_DIR/dhcp/configure.sh"
dhcp_server=$SCMT_DHCP_SERVER
[[ $dhcp_server != isc ]] || has_command dhcpd || dhcp_server=dnsmasq
source "$SCMT_DIR/dhcp/$dhcp_server/server.sh"
prepare_server
put_unit dhcp/scmt-dhcpd.service
follow_lease scmt-dhcpd.service
configure_dhcp
systemctl --quiet enable scmt-dhcpd.service
