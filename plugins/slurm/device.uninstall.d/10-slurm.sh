#!/bin/bash
source "$SCMT_LIB"

# The unit's own stop would leave the jobs running.
systemctl kill --signal KILL slurmd.service 2>/dev/null || true
stop_service slurmd.service
rm -f /etc/systemd/system/slurmd.service.d/scmt.conf /etc/slurm/scmt-task-prolog
systemctl daemon-reload
remove_packages slurmd

# On the master, the controller still needs the rest.
[[ $SCMT_NODE_ID != 0 ]] || exit 0
if grep -qs '^# Written by SCMT' /etc/slurm/slurm.conf; then
    rm -f /etc/slurm/{slurm,cgroup}.conf
fi
stop_service munge.service
# The package may have been here before, and then stays.
! cmp --silent /etc/munge/munge.key "$SCMT_STATE_DIR/export/munge.key" || rm /etc/munge/munge.key
remove_packages slurm-client munge
