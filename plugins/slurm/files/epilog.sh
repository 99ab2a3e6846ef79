#!/bin/bash
# Written by SCMT; edits are overwritten. A job has ended here. Without cgroups, Slurm loses sight of a process whose
# parent has gone, so those are found by their environment.
source /usr/local/lib/scmt/slurm/processes
! grep -qs proctrack/cgroup /etc/slurm/scmt-enforcement.conf || exit 0

# Those that have cleared their environment can be told only from logins, and not from the user's other jobs.
unmarked_orphans() {
    controlled_accounts | grep -qx "$SLURM_JOB_UID" || return 0
    local pid others=unknown
    # shellcheck disable=SC2013 # Each is one word.
    for pid in $(grep -lsPz "(?s)^Name:\t(?!systemd\n).*\nPPid:\t1\n.*\nUid:\t$SLURM_JOB_UID\t" /proc/[0-9]*/status | cut -d / -f 3); do
        ! grep -qsz -e ^SCMT_LOGIN= -e ^SLURM_JOB_ID= "/proc/$pid/environ" || continue
        [[ $others != unknown ]] || others=$(jobs_here) || return 0
        grep -q "^$SLURM_JOB_UID " <<<"$others" || echo "$pid"
    done
}

# Ending one makes orphans of its children.
for _ in {1..10}; do
    mapfile -t marked < <(having "SLURM_JOB_ID=$SLURM_JOB_ID")
    left=()
    for pid in $(owned_by "$SLURM_JOB_UID" "${marked[@]}") $(unmarked_orphans); do
        # For a job of root's, this script's own helpers match too.
        grep -qsz ^SLURM_SCRIPT_CONTEXT=epilog_slurmd "/proc/$pid/environ" || [[ ! -e /proc/$pid ]] || left+=("$pid")
    done
    ((${#left[@]})) || break
    kill -KILL "${left[@]}" 2>/dev/null
    sleep 0.1
done
# Any other status would drain the node.
exit 0
