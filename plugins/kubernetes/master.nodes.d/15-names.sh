#!/bin/bash
# A node that is down or drained when it is removed gets no further removenode step.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

cut -f 1 "$SCMT_NODES_FILE" | put_file "$kube_data/node-names"
restart_service scmt-kube-sync-nodes.service
