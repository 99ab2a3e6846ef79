#!/bin/bash
# Keeps the routes to the other nodes' pods. A pulled cable, or the network's manager, takes them away.
# Written by SCMT; edits are overwritten.
set -euo pipefail
cd '{{kube_conf}}'

nft --file network.nft
echo 1 >/proc/sys/net/ipv4/ip_forward
# ufw and Docker drop what is forwarded, and a drop in any table is final.
! command -v iptables >/dev/null || for side in source destination; do
    rule=(FORWARD "--$side" '{{SCMT_SETTING_POD_NETWORK}}' --match comment --comment scmt-kubernetes --jump ACCEPT)
    iptables --wait --check "${rule[@]}" 2>/dev/null || iptables --wait --append "${rule[@]}"
done

ip route show proto 244 type unicast | while read -r block _; do
    grep -qF " $block " routes || ip route delete "$block" proto 244
done
systemd-notify --ready
while :; do
    ip -force -batch routes 2>/dev/null || true
    sleep 3
done
