#!/bin/bash
# Written by SCMT; edits are overwritten. A job begins here: what other users started by logging in must make way.
source /usr/local/lib/scmt/slurm/processes

mapfile -t logins < <(having 'SCMT_LOGIN=.*')
mapfile -t strangers < <(printf '%s\n' "${logins[@]}" | grep -vxFf <(owned_by "$SLURM_JOB_UID" "${logins[@]}"; owned_by 0 "${logins[@]}"; echo))
if ((${#strangers[@]})); then
    kill -HUP "${strangers[@]}"
    sleep 0.5
    kill -KILL "${strangers[@]}"
fi 2>/dev/null
# Any other status would drain the node.
exit 0
