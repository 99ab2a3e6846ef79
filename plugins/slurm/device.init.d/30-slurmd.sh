#!/bin/bash
# Running jobs outlive the restart.
source "$SCMT_LIB"

if [[ $SCMT_NODE_ID != 0 ]]; then
    [[ -e /etc/slurm/scmt-enforcement.conf ]] || /usr/local/lib/scmt/slurm/choose-enforcement
    put_file /etc/slurm/slurm.conf <"$SCMT_STATE_DIR/export/slurm.conf"
fi
put_drop_in slurmd.service templates/node.conf
start_service slurmd.service

for _ in {1..100}; do
    said=$(scontrol show slurmd 2>&1) && [[ $said == *'Active Steps'* ]] && exit 0
    sleep 0.2
done
journalctl --no-pager --output cat --lines 15 --unit slurmd.service >&2
fail 'slurmd does not answer.'
