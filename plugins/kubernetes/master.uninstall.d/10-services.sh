#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/removal.sh"

units=(scmt-etcd-for-standby.service)
for unit in /etc/systemd/system/scmt-kube-*.{timer,service}; do
    [[ ! -e $unit ]] || units+=("${unit##*/}")
done
remove_unit "${units[@]}"
nft delete table ip scmt_kubernetes_ports 2>/dev/null || true
remove_network
