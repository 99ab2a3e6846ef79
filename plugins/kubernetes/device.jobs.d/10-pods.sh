#!/bin/bash
# A DaemonSet's pods never leave.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

is_running scmt-kubelet.service || exit 0
"$kube_home/api" "/api/v1/pods?fieldSelector=spec.nodeName=$SCMT_NODE_NAME,status.phase!=Succeeded,status.phase!=Failed" |
    jq -r '.items[].metadata | select(all(.ownerReferences[]?; .kind != "DaemonSet")) | "pod \(.namespace)/\(.name)"'
