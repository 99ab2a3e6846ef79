#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/network.sh"

block=$(pod_block "$SCMT_NODE_ID") put_template templates/pods.conflist "$kube_conf/cni/10-scmt.conflist"
put_network "$(interface_with "$SCMT_NODE_MAC")"
