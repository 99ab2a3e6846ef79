#!/bin/bash
# Lets nodes out through the master, and nobody else in.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/dns.sh"

if [[ $SCMT_DHCP_SERVER == external ]]; then
    echo "The network has its own gateway."
    exit 0
fi

# NFS listens everywhere. An admin who had it before us has clients of their own.
export nfs_ports=0
! installed_by_us nfs-kernel-server || nfs_ports='111, 2049'

# For when SCMT is removed.
[[ -e $SCMT_STATE_DIR/ip_forward ]] || cat /proc/sys/net/ipv4/ip_forward >"$SCMT_STATE_DIR/ip_forward"

# The master must not become a router for its neighbours, unless the admin has made it one.
# Docker guards against that only where it is the first to switch forwarding on.
export closed_uplinks='"lo"'
if [[ $(<"$SCMT_STATE_DIR/ip_forward") == 0 ]] || has_command dockerd; then
    closed_uplinks+=$(ip -4 route show default | grep -oP ' dev \K[\w.-]+' | sort -u |
        awk -v own="$SCMT_INTERFACE" '$1 != own { printf ", \"%s\"", $1 }') || true
fi

[[ ! -e /usr/local/lib/scmt/allow-forwarding ]] || /usr/local/lib/scmt/allow-forwarding delete
put_template templates/allow-forwarding.sh /usr/local/lib/scmt/allow-forwarding 755
put_file /etc/sysctl.d/60-scmt.conf <<<$'# Written by SCMT.\nnet.ipv4.ip_forward = 1'
put_template templates/gateway.nft /etc/scmt-gateway.nft
put_unit templates/scmt-gateway.service
start_service scmt-gateway.service
echo 1 >/proc/sys/net/ipv4/ip_forward
