#!/bin/bash
source "$SCMT_LIB"

if ! scontrol ping >/dev/null 2>&1; then
    finding "Slurm's controller does not answer." 'See: journalctl -u slurmctld -u munge'
    exit
fi
while read -r nodes reason; do
    [[ $reason == scmt:* ]] || finding "Slurm gives $nodes no jobs: $reason." "Mend that, then: scontrol update NodeName=$nodes State=RESUME"
done < <(sinfo --noheader --list-reasons --format '%N %E')
