#!/bin/sh
# Written by SCMT; edits are overwritten. Runs as the user before each task. Slurm acts on what it prints.
PATH=/usr/sbin:/usr/bin:/sbin:/bin

# A job that was submitted from a login on a node is no login itself.
echo 'unset SCMT_LOGIN'

if [ -z "${SLURM_STEP_ID-}" ]; then
    # Slurm itself would run the job in /tmp.
    if [ ! -d "${SCMT_JOB_FOLDER:-/}" ]; then
        echo "print scmt: $SLURMD_NODENAME has no folder $SCMT_JOB_FOLDER. Nodes share only /cluster."
        exit 1
    fi
    # Slurm 22.05's srun does not take it from the job.
    [ -z "${SLURM_CPUS_PER_TASK-}" ] || echo "export SRUN_CPUS_PER_TASK=$SLURM_CPUS_PER_TASK"
fi

for plugin in /usr/local/lib/scmt/task-prolog.d/*.sh; do
    # shellcheck disable=SC1090
    [ ! -e "$plugin" ] || . "$plugin"
done

# The niceness and the folder of this node's policy.
[ -e /run/scmt-policy ] || exit 0
read -r niceness directory </run/scmt-policy
[ "$niceness" = 0 ] || renice --priority "$niceness" --pid "$SLURM_TASK_PID" >/dev/null 2>&1
[ -z "$directory" ] || printf 'export SCMT_WORK_DIR=%s\n' "$directory"
