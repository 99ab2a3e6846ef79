#!/bin/bash
source "$SCMT_LIB"

# The unit's own stop would leave the jobs running.
sh "$SCMT_DIR/files/end-jobs.sh"
stop_service slurmd.service
remove_unit scmt-node-watchdog.service scmt-slurm-reopen.{timer,service}
rm -f /etc/systemd/system/slurmd.service.d/scmt.conf /etc/slurm/scmt-task-prolog /usr/local/lib/scmt/may-log-in
systemctl daemon-reload
remove_packages slurmd

# On the master, the controller still needs the rest.
[[ $SCMT_NODE_ID != 0 ]] || exit 0
set_cluster_shell /bin/bash
rm -rf /usr/local/lib/scmt/slurm /usr/local/bin/srun
if grep -qs '^# Written by SCMT' /etc/slurm/slurm.conf; then
    rm -f /etc/slurm/{slurm,cgroup,scmt-enforcement}.conf
fi
stop_service munge.service
# The package may have been here before, and then stays.
! cmp --silent /etc/munge/munge.key "$SCMT_STATE_DIR/export/munge.key" || rm /etc/munge/munge.key
remove_packages slurm-client munge
