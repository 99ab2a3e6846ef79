#!/bin/bash
# Run by the package as it is removed, with no variable but SCMT_LIB and SCMT_STATE_DIR.
source "$SCMT_LIB"
source "${BASH_SOURCE[0]%/*}/../helpers/ufw.sh"

drop_block /etc/hosts hosts
drop_block /etc/ssh/ssh_known_hosts hosts
drop_block /etc/dhcpcd.conf address
[[ ! -e /etc/cloud/cloud.cfg ]] || sed --in-place 's/^# SCMT keeps the hosts: //' /etc/cloud/cloud.cfg
for file in /etc/network/interfaces{,.d/*}; do
    ! grep -qs '^# Without SCMT: ' "$file" || sed --in-place --follow-symlinks '/^# Without SCMT: / { s///; n; d }' "$file"
done
close_ufw
remove_unit scmt-address.service

rm -f /etc/sysctl.d/60-scmt{,-neighbours}.conf
if [[ -e $SCMT_STATE_DIR/ip_forward ]]; then
    cat "$SCMT_STATE_DIR/ip_forward" >/proc/sys/net/ipv4/ip_forward
fi

profile=/etc/systemd/network/05-scmt.network
if [[ -e $profile ]]; then
    interface=$(sed -n 's/^Name=//p' "$profile") address=$(sed -n 's/^Address=//p' "$profile")
    rm "$profile"
    networkctl reload
    ip address delete "$address" dev "$interface" 2>/dev/null || true
fi

if [[ -e /etc/NetworkManager/conf.d/scmt.conf ]]; then
    nmcli connection delete scmt || true
    rm -f /etc/NetworkManager/{conf.d/scmt.conf,system-connections/scmt.nmconnection}
fi
