#!/bin/bash
# give-up-node NAME ADDRESS [TIME]: tells Slurm that a node's jobs are over. Written by SCMT; edits are overwritten.
# With a time, the node is back, and has lost the jobs that began before then.
set -euo pipefail
source /usr/local/lib/scmt/slurm/states

# A node that was asleep had no jobs. Those that Slurm lists there have waited for this boot.
if [[ ${3-} ]] && rm "/run/scmt-slurm-woken/$1" 2>/dev/null || is_powered_down "$1"; then
    exit 0
elif [[ ${3-} ]]; then
    starts=$(SLURM_TIME_FORMAT=%s squeue --noheader --all --nodelist "$1" --states running,suspended,stopped --format %S)
    [[ $starts && $(sort --numeric-sort <<<"$starts" | sed -n 1p) -le $3 ]] || exit 0
elif timeout 2 bash -c ": </dev/tcp/$2/6818" 2>/dev/null; then
    # Its slurmd answers, so it is only its watchdog that does not run.
    exit 1
fi
give_up_node "$1" 'its jobs were lost'
