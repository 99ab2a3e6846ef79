#!/bin/bash
# It restarts for a new $SCMT_STATE_DIR/export/programs-* or $SCMT_STATE_DIR/export/database.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

put_file "$kube_conf/proxy.token" 600 <"$SCMT_STATE_DIR/export/proxy.token"
put_kubeconfig proxy "$kube_conf/proxy.token"
put_template templates/proxy.yaml "$kube_conf/proxy.yaml"
put_unit templates/scmt-kube-proxy.service
start_service scmt-kube-proxy.service
await scmt-kube-proxy.service curl --fail --noproxy '*' --max-time 5 "http://$SCMT_NODE_IP:10256/livez"
