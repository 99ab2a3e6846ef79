#!/bin/bash
# Follows a lease's way from the DHCP server to the daemon.
source "$SCMT_LIB"

[[ $SCMT_DHCP_SERVER != external ]] || exit 0
source "$SCMT_DIR/dhcp/configure.sh"
source "$SCMT_DIR/dhcp/$dhcp_server/server.sh"
hook=/usr/share/scmt/dhcpd-hooks/$dhcp_server

if ! grep -qsE 'dhcpd-hooks|scripts/scmt|register-device' "$config"; then
    finding "$config does not call SCMT's hook, so new boards go unnoticed." "Run: scmt retry master --all-steps"
elif [[ ! -x $hook || ! -x ${hook%/*}/drain ]]; then
    finding "The hook $hook cannot be run." "Install the package again."
elif [[ ! -d /var/spool/scmt ]]; then
    finding "The hook has no /var/spool/scmt to put leases in." "Run: systemctl restart scmtd"
elif [[ $(find /var/spool/scmt -name '*_*' -mmin +2 -print -quit) ]]; then
    finding "Leases wait in /var/spool/scmt, and do not reach the daemon." "To see why, run: scmt register-device --spool"
fi
