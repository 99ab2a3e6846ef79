#!/bin/bash
# give-up-node NAME ADDRESS [TIME]: tells Slurm that a node's jobs are over. Written by SCMT; edits are overwritten.
# With a time, the node is back, and has lost the jobs that began before then.
set -euo pipefail
source /usr/local/lib/scmt/slurm/states

node=$1 address=$2 before=${3-}

# jobs_from_before TIME: prints those that Slurm takes for running on the node.
jobs_from_before() {
    SLURM_TIME_FORMAT=%s squeue --noheader --all --nodelist "$node" --states running,suspended,stopped --format '%A %S' |
        awk -v time="$1" '$2 <= time { print $1 }'
}

# A node that was asleep had no jobs. Those that Slurm lists there have waited for this boot.
if [[ $before ]] && rm "/run/scmt-slurm-woken/$node" 2>/dev/null || is_powered_down "$node"; then
    exit 0
elif [[ $before ]]; then
    lost=$(jobs_from_before "$before")
    [[ $lost ]] || exit 0
elif timeout 2 bash -c ": </dev/tcp/$address/6818" 2>/dev/null; then
    # Its slurmd answers, so it is only its watchdog that does not run.
    exit 1
fi
: "${before:=$EPOCHSECONDS}"
give_up_node "$node" 'its jobs were lost'

# Slurm saves that within five seconds. A controller that crashes before then has the jobs again, and must be told anew.
flock --unlock 8
sleep 7
lost=$(jobs_from_before "$before")
[[ ! $lost ]]
