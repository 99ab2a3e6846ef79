#!/bin/bash
# Three small programs do what a cloud's controllers would. Each runs when one of the lists after its name changes.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/master.sh"

# start_controller PROGRAM LIST...
start_controller() {
    program=$1 lists=${*:2} put_template templates/controller.service "/etc/systemd/system/scmt-kube-$1.service"
    start_on_master "scmt-kube-$1.service"
}

export own_addresses="ip daddr $SCMT_MASTER_IP" arrival="iifname \"$SCMT_INTERFACE\""
[[ $SCMT_SETTING_LISTEN == cluster ]] || arrival='' own_addresses='fib daddr type local ip daddr != 127.0.0.0/8'
put_program templates/on-change.sh templates/sync-nodes.sh templates/sync-ports.sh templates/sync-volumes.sh
put_file "$kube_home/ports.jq" <"$SCMT_DIR/helpers/ports.jq"

start_controller sync-nodes /api/v1/nodes
start_controller sync-ports /api/v1/services /apis/discovery.k8s.io/v1/endpointslices
start_controller sync-volumes /api/v1/persistentvolumeclaims /api/v1/persistentvolumes
