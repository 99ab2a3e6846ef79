#!/bin/bash
# The reservation exists by now. The board only has to ask again.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/nfs.sh"

[[ $SCMT_DHCP_SERVER != external ]] || exit 0

interface=$(interface_with "$SCMT_NODE_MAC")
rebooted=$SCMT_STATE_DIR/rebooted-for-$SCMT_NODE_IP

if has_address "$interface" "$SCMT_NODE_IP"; then
    rm -f "$rebooted"
    exit 0
fi

if ((SCMT_ATTEMPT <= 3)) && leave_nfs && ask_dhcp_again "$interface"; then
    run_again
fi

if [[ ! -e $rebooted ]]; then
    touch "$rebooted"
    detach systemctl reboot
    run_again
fi
fail "$interface does not take its address $SCMT_NODE_IP, even after a reboot." \
    "Set the board to use DHCP, and check that the switch leads to no other DHCP server."
