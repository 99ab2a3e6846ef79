#!/bin/bash
# report-missing-jobs NAME: a controller that has started from an older record lists jobs that this node no longer has.
# It drops them when slurmd next registers, which may be in half an hour. Written by SCMT; edits are overwritten.
seen=/run/scmt-slurm-missing-jobs

missing=$(
    SLURM_TIME_FORMAT=%s timeout 10 squeue --noheader --all --nodelist "$1" --states running \
        --Format JobID,BatchFlag,StartTime,BatchHost:100 2>/dev/null |
        while read -r id is_batch start host; do
            # A job's prolog runs before its slurmstepd.
            [[ $is_batch == 1 && $host == "$1" && $start -lt $((EPOCHSECONDS - 60)) ]] || continue
            grep --quiet --no-messages --text "^slurmstepd: \[$id\.batch" /proc/[0-9]*/cmdline || echo "$id"
        done
)
if [[ ! $missing ]]; then
    rm -f $seen
elif grep --quiet --no-messages --line-regexp --fixed-strings "$missing" $seen; then
    # The controller has heard the job's epilog, but not its end. It looks for the job only once it has rebuilt its lists.
    rm $seen
    scontrol reconfigure
else
    echo "$missing" >$seen
    systemctl try-reload-or-restart slurmd.service
fi
