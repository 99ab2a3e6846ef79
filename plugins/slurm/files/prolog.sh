#!/bin/bash
# Written by SCMT; edits are overwritten. A job begins here: what other users run outside their jobs must make way.
source /usr/local/lib/scmt/slurm/processes

# On a node that has booted with no master, a replicated /cluster gives errors until it has connected.
# The job would fail. With status 1, Slurm drains the node instead, and the job waits for another.
# After ten seconds, Slurm would count the job as lost.
[[ ! -e /etc/systemd/system/scmt-shared-mount.service ]] ||
    timeout 6 sh -c 'until [ -d /cluster/home ]; do sleep 0.5; done' || [[ -d /cluster/home ]] || exit 1

# A line for each process of the other users: its UID and its id.
others=$(grep --no-messages ^Uid: /proc/[0-9]*/status |
    awk -F '[/\t]' -v own="$SLURM_JOB_UID" 'FILENAME != "-" { controlled[$1]; next } $5 in controlled && $5 != own { print $5, $3 }' \
        <(controlled_accounts) -)
[[ $others ]] && jobs=$(jobs_here ,completing) || exit 0

# Of a user who has a job here too, only the logins can be told apart.
logins=$'\n'$(having 'SCMT_LOGIN=.*')$'\n' strangers=()
while read -r uid pid; do
    [[ $'\n'$jobs == *$'\n'"$uid "* && $logins != *$'\n'$pid$'\n'* ]] || strangers+=("$pid")
done <<<"$others"
if ((${#strangers[@]})); then
    kill -HUP "${strangers[@]}"
    sleep 0.5
    kill -KILL "${strangers[@]}"
fi 2>/dev/null
# Any other status would drain the node.
exit 0
