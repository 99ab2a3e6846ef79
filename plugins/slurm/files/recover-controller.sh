#!/bin/bash
# Before each start of slurmctld: makes up for what a crash, a power cut or a takeover has left out of its record.
# Written by SCMT; edits are overwritten.
set -euo pipefail
state=/var/lib/slurm/slurmctld stopped=/var/lib/slurm/scmt-stopped ids=/etc/slurm/scmt-job-ids.conf

[[ -s $state/job_state ]] || echo FirstJobId=1 >$ids
# After a clean stop, the record is complete. The first id stays, since the daemon knows older jobs by it.
if [[ -e $stopped || ! -s $state/job_state ]]; then
    rm -f $stopped
    sync /var/lib/slurm
    exit
fi

# Slurm exits whenever it starts a job whose files are empty. A job whose folder is gone merely fails.
find $state -path '*/hash.*/job.*/*' -type f -empty -printf '%h\0' | xargs -0 rm -rf

# A second job with a forgotten job's id would overwrite its output, and stand for it in dependencies.
# The record's header has the last id, after the format's name, its version and the time.
last=$(od --address-radix n --skip-bytes 31 --read-bytes 4 --format u4 --endian big $state/job_state)
# The gap varies, since both masters may start from one record. Slurm's ids end at about 67 million.
echo "FirstJobId=$(((last + 1000 + RANDOM % 1000) % 67000000 + 1))" >$ids
