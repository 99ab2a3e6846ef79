#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/removal.sh"

# The master was refused as a worker, and its files are the control plane's.
[[ $SCMT_NODE_ID != 0 ]] || exit 0
remove_pods
remove_unit scmt-kube-mend.{timer,service} scmt-kube{let,-proxy,-containerd}.service
remove_network
[[ ! -e $SCMT_STATE_DIR/sysctls ]] || while IFS=: read -r file value; do
    echo "$value" >"$file"
done <"$SCMT_STATE_DIR/sysctls"
rm -f "$SCMT_STATE_DIR/sysctls"
rm -rf "$kube_home" "$kube_conf"
rmdir "$kube_data" 2>/dev/null || true
release_packages containerd containernetworking-plugins catatonit
