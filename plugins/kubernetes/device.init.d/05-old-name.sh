#!/bin/bash
# A renumbered board is another node to Kubernetes, with other addresses for its pods.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/removal.sh"

[[ ! -e $kube_conf/name || $(<"$kube_conf/name") == "$SCMT_NODE_NAME" ]] || remove_pods
put_file "$kube_conf/name" <<<"$SCMT_NODE_NAME"
