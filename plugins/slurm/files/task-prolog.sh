#!/bin/sh
# Written by SCMT; edits are overwritten. Gives each task the niceness and the folder of this node's policy.
[ -e /run/scmt-policy ] || exit 0
read -r niceness directory </run/scmt-policy
[ "$niceness" = 0 ] || renice --priority "$niceness" --pid "$SLURM_TASK_PID" >/dev/null 2>&1
[ -z "$directory" ] || printf 'export SCMT_WORK_DIR=%s\n' "$directory"
