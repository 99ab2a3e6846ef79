#!/bin/bash
# Takes a lost node's pods out of their Services, some seconds before Kubernetes would. A kubelet that still runs undoes it.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

[[ $SCMT_REASON == disconnected ]] || exit 0
pods=$("$kube_home/api" "/api/v1/pods?fieldSelector=spec.nodeName=$SCMT_NODE_NAME,status.phase=Running") || exit 0
jq -r '.items[].metadata | "\(.namespace)/pods/\(.name)"' <<<"$pods" | while read -r pod; do
    "$kube_home/api" "/api/v1/namespaces/$pod/status" PATCH '{"status": {"conditions": [{"type": "Ready", "status": "False"}]}}' || true
done
