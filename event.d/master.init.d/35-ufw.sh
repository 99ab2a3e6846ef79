#!/bin/bash
# Lets the nodes reach the master's services. The rule is there even while ufw is off, for the day that it is switched on.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/ufw.sh"

close_ufw
# On a shared network, the admin must open the port.
if has_command ufw && [[ $SCMT_DHCP_SERVER != external && $SCMT_ALLOW_DEFAULT_ROUTE != true ]]; then
    ufw allow in on "$SCMT_INTERFACE" comment SCMT
fi
