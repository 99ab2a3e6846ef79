#!/bin/bash
# "scmt init" runs this too, before it changes anything.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/dns.sh"

# needs tcp|udp PORT ADDRESS OUR-UNITS PURPOSE FIX
needs() {
    local holder
    holder=$(port_holder "$1" "$2" "$4" "$3")
    [[ ! $holder ]] || finding "$holder holds ${1^^} port $2, which SCMT needs for $5." "$6"
}

move='Stop that program, or give it another port.'
needs tcp 7268 127.0.0.1 scmtd.service 'its commands' "$move"
needs tcp 7269 127.0.0.1 scmtd.service 'the dashboard' "$move"
needs tcp 9999 "$SCMT_MASTER_IP" 'scmt-approx*' 'the package cache' "$move"
needs udp 123 "$SCMT_MASTER_IP" chrony.service 'its time server' \
    "Switch its time server off (Pi-hole: pihole-FTL --config ntp.ipv4.active false), or remove it. chrony takes its place."
[[ $SCMT_SHARED_MODE != nfs ]] ||
    needs tcp 2049 "$SCMT_MASTER_IP" nfs-server.service /cluster 'Stop that program, or share /cluster with it and set shared.mode to external.'
[[ $SCMT_DHCP_SERVER != external ]] || exit 0

for protocol in udp tcp; do
    needs "$protocol" "$dns_port" "$SCMT_MASTER_IP" scmt-dns.service "the nodes' DNS" "$move"
done
# Two of ISC's servers can share the port.
[[ $SCMT_DHCP_SERVER == isc ]] && ours='@(scmt-dhcpd|isc-dhcp-server).service' || ours=scmt-dhcpd.service
needs udp 67 "$SCMT_MASTER_IP" "$ours" DHCP \
    "Switch its DHCP off, or bind it to one other interface (dnsmasq and Pi-hole: the lines interface=NAME and bind-interfaces)."
