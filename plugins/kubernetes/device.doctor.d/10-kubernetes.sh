#!/bin/bash
source "$SCMT_LIB"

for unit in scmt-kube{let,-containerd,-proxy,-network}.service; do
    is_running "$unit" || finding "$unit does not run." "There, see: journalctl -u $unit"
done
