#!/bin/bash
source "$SCMT_LIB"

if ! scontrol ping >/dev/null 2>&1; then
    finding "Slurm's controller does not answer." 'See: journalctl -u slurmctld -u munge'
    exit
fi
is_running scmt-master-watchdog.service ||
    finding "The watchdog does not run, so a dead node's jobs do not run again." 'See: journalctl -u scmt-master-watchdog'
[[ ! -e /etc/systemd/system/scmt-slurm-database.service ]] || is_running slurmdbd.service ||
    finding "Slurm's accounting daemon does not run, so sacct fails." 'See: journalctl -u slurmdbd -u scmt-slurm-database'
grep -q '^JobSubmitPlugins=.*lua' /etc/slurm/slurm.conf ||
    finding 'Your own copy of slurm.conf is from an earlier release, so jobs have no limits.' \
        'Make your changes again in a new copy of /usr/share/scmt/plugins/slurm/templates/slurm.conf.'
while read -r nodes reason; do
    [[ $reason == scmt:* ]] || finding "Slurm gives $nodes no jobs: $reason." "Fix that, then: scontrol update NodeName=$nodes State=RESUME"
done < <(sinfo --noheader --list-reasons --format '%N %E')
