#!/bin/bash
# It restarts for a new $SCMT_STATE_DIR/export/programs-* or $SCMT_STATE_DIR/export/database. Pods outlive that.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

is_ready() {
    "$kube_home/api" "/api/v1/nodes/$SCMT_NODE_NAME" | grep -q KubeletReady
}

stop_service scmt-kubelet.service
# With a new token comes a new authority, which does not know the kubelet's certificate.
cmp --silent "$SCMT_STATE_DIR/export/join.token" "$kube_conf/join.token" || rm -rf "$kube_data"/kubelet/{pki,kubeconfig}
put_file "$kube_conf/join.token" 600 <"$SCMT_STATE_DIR/export/join.token"
put_file "$kube_conf/ca.crt" <"$SCMT_STATE_DIR/export/ca.crt"
put_kubeconfig join "$kube_conf/join.token"
put_file "$kube_conf/api.curlrc" <<<"cert = $kube_data/kubelet/pki/kubelet-client-current.pem"
put_program templates/api.sh

export dns_address=${SCMT_SETTING_SERVICE_NETWORK%.0/16}.10
put_file "$kube_conf/resolv.conf" <<<"nameserver $dns_address"
put_template templates/kubelet.yaml "$kube_conf/kubelet.yaml"
# The kubelet changes these, and an uninstall sets them back.
[[ -e $SCMT_STATE_DIR/sysctls ]] ||
    grep --with-filename . /proc/sys/{vm/{overcommit_memory,panic_on_oom},kernel/{panic,panic_on_oops,keys/root_max{keys,bytes}}} |
    put_file "$SCMT_STATE_DIR/sysctls"
put_unit templates/scmt-kubelet.service
start_service scmt-kubelet.service
await scmt-kubelet.service is_ready
"$kube_home/api" "/api/v1/nodes/$SCMT_NODE_NAME" PATCH '{"metadata": {"annotations": {"scmt/uninstalled": null}}}'
