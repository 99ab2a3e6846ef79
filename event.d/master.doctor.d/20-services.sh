#!/bin/bash
source "$SCMT_LIB"

units=(scmt-dns.service scmt-approx.socket chrony.service)
[[ $SCMT_DHCP_SERVER == external ]] || units+=(scmt-dhcpd.service scmt-gateway.service)
[[ ! $SCMT_PEER_IP ]] || units+=(scmt-keepalived.service)
[[ $SCMT_SHARED_MODE != nfs ]] || units+=(nfs-server.service)

for unit in "${units[@]}"; do
    is_running "$unit" || finding "$unit is not running." "Read 'journalctl -u $unit', then run: systemctl restart $unit"
done
