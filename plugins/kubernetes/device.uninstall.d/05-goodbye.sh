#!/bin/bash
# The master then deletes the Node, which a kubelet may not do itself.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

is_running scmt-kubelet.service || exit 0
"$kube_home/api" "/api/v1/nodes/$SCMT_NODE_NAME" PATCH '{"metadata": {"annotations": {"scmt/uninstalled": "true"}}}' || true
