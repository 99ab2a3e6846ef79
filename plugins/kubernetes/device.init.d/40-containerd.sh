#!/bin/bash
# Pods outlive the restart.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

# In a container, no process may be spared from the out-of-memory killer.
export contained=false
! in_container || contained=true
put_template templates/containerd.toml "$kube_conf/containerd.toml"
put_program templates/import-pause.sh
put_unit templates/scmt-kube-containerd.service
start_service scmt-kube-containerd.service
"$kube_home/import-pause"
