#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/master.sh"

put_program templates/etcd-state.sh
put_unit templates/scmt-kube-etcd.service templates/scmt-etcd-for-standby.service
start_on_master scmt-kube-etcd.service
[[ $SCMT_PEER_IP ]] || systemctl stop scmt-etcd-for-standby.service
