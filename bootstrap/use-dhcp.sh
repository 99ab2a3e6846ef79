#!/bin/bash
# use-dhcp.sh MAC: has the port with that MAC ask for a lease, and reboots. The static settings stay, overruled or as comments.
set -euo pipefail
shopt -s nullglob
export PATH=/usr/sbin:/usr/bin:/sbin:/bin LC_ALL=C
umask 022
mac=$1 tried=/var/lib/scmt/switched-to-dhcp

fail() {
    echo "$1" >&2
    exit 1
}

for_network_manager() {
    local profile=/etc/NetworkManager/system-connections/scmt-dhcp.nmconnection
    [[ $(nmcli -g GENERAL.STATE device show "$interface" 2>/dev/null) == *'(connected)' ]] || return
    printf '%s\n' '[connection]' id=scmt-dhcp type=ethernet autoconnect-priority=999 '[ethernet]' "mac-address=$mac" |
        install -m 600 /dev/stdin "$profile"
}

# Its name comes before those of netplan's files.
for_networkd() {
    [[ $(networkctl --no-legend list "$interface" 2>/dev/null) == *' configur'* ]] || return
    printf '%s\n' '# Written by SCMT.' '[Match]' "Name=$interface" '[Network]' DHCP=ipv4 >/etc/systemd/network/00-scmt-dhcp.network
}

for_ifupdown() {
    local files stanza="^[[:space:]]*iface[[:space:]]+${interface}[[:space:]]+inet[[:space:]]+"
    mapfile -t files < <(grep -lsE "${stanza}static" /etc/network/interfaces /etc/network/interfaces.d/*)
    ((${#files[@]})) && command -v ifup >/dev/null || return
    command -v dhclient dhcpcd udhcpc >/dev/null || fail 'it has no DHCP client'
    sed --regexp-extended --in-place --follow-symlinks "s/($stanza)static.*/# Before SCMT: &\n\1dhcp/" "${files[@]}"
}

for_dhcpcd() {
    systemctl --quiet is-active dhcpcd.service || return
    sed --regexp-extended --in-place --follow-symlinks "/^[[:space:]]*interface[[:space:]]+${interface}[[:space:]]*\$/,\$ {
        /^[[:space:]]*(interface|ssid|profile)[[:space:]]/ h
        x; /[[:space:]]${interface}[[:space:]]*\$/ { x; s/^[[:space:]]*(static|inform)[[:space:]]/# Before SCMT: &/; x }; x
    }" /etc/dhcpcd.conf
}

interface=$(grep -lx "$mac" /sys/class/net/*/address | cut -d / -f 5 | head -n 1) || fail "it has no port with the MAC $mac"
[[ ! -e $tried ]] || fail "it has kept its address through a reboot"
for_network_manager || for_networkd || for_ifupdown || for_dhcpcd || fail 'no program that SCMT knows has set its address'
install -D /dev/null "$tried"
sync
systemd-run --quiet --no-block --property 'ExecStartPre=/bin/sleep 1' systemctl reboot
