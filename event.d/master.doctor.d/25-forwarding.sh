#!/bin/bash
# The gateway counts the nodes' connections before the admin's rules, and after them.
source "$SCMT_LIB"

[[ $SCMT_DHCP_SERVER != external ]] && is_running scmt-gateway.service || exit 0
if ! rules=$(nft list table ip scmt 2>/dev/null); then
    finding "The gateway's rules are gone, so the nodes have no DNS and no internet." 'Run: systemctl restart scmt-gateway'
elif grep -qE 'packets [0-9]{2,} .*"asked"' <<<"$rules" && grep -q 'packets 0 .*"passed"' <<<"$rules"; then
    finding "A firewall drops all that the nodes send to the internet." \
        "Make its forward chain accept what comes in on $SCMT_INTERFACE, and the answers. See: nft list ruleset"
fi
