#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/accounting.sh"

remove_unit slurmctld.service scmt-slurm-{state.service,sync.path,sync.service} scmt-master-watchdog.service
remove_accounting
! grep -qs '^# Written by SCMT' /usr/local/bin/sacct || rm /usr/local/bin/sacct
# A new controller gives out the same job ids again, so the accounting goes with it. What scmt usage shows stays.
rm -rf /etc/slurm/{{slurm,cgroup,scmt-enforcement,scmt-job-ids}.conf,job_submit.lua,jobcomp.lua} /etc/logrotate.d/scmt-slurm \
    /usr/local/bin/srun /usr/local/lib/scmt/slurm /var/lib/scmt-watchdog /var/lib/slurm/{slurmctld/*,accounting,scmt-stopped} \
    "$SCMT_STATE_DIR/export"/* "$SCMT_STATE_DIR/standby"
remove_packages slurmctld slurm-client munge
