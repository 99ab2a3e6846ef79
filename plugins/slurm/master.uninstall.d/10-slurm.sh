#!/bin/bash
source "$SCMT_LIB"

remove_unit slurmctld.service
rm -rf /etc/slurm/{slurm,cgroup}.conf /etc/logrotate.d/scmt-slurm /var/lib/slurm/slurmctld/* "$SCMT_STATE_DIR/export"/*
remove_packages slurmctld slurm-client munge
