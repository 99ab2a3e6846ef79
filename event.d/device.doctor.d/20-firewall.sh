#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/moosefs.sh"

[[ $SCMT_NODE_ID != 0 ]] || exit 0
declare -A purposes=([9999]='the package cache')
[[ $SCMT_DHCP_SERVER == external ]] || purposes[53]=DNS
[[ $SCMT_SHARED_MODE != nfs ]] || purposes[2049]=/cluster
! has_moosefs_mount || purposes[9421]=/cluster

closed=$(for port in "${!purposes[@]}"; do
    timeout 5 bash -c ": </dev/tcp/$SCMT_MASTER_IP/$port" 2>/dev/null || echo "$port (${purposes[$port]})" &
done | sort --numeric-sort)
[[ ! $closed ]] || finding "It cannot reach these ports of the master: ${closed//$'\n'/, }." \
    "If their services run, a firewall blocks them. Make it accept all traffic from $SCMT_INTERFACE. For ufw: scmt retry master --all-steps"
