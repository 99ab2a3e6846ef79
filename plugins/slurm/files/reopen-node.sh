#!/bin/bash
# reopen-node NAME: Slurm drains a node whose disk is full, that still has an older job with a new job's id, or whose prolog
# finds no /cluster. It never opens the node again. Written by SCMT; edits are overwritten.

[[ $(timeout 10 sinfo --noheader --all --Node --nodes "$1" --format %E 2>/dev/null) == @('SlurmdSpoolDir is full'|'Duplicate job'*|'Prolog error') ]] || exit 0
[[ ! -e /etc/systemd/system/scmt-shared-mount.service || -d /cluster/home ]] || exit 0
(($(stat --file-system --format '%a * %S > 64 * 1024 ** 2 && (%d > 100 || !%c)' /var/lib/slurm/slurmd))) || exit 0
scontrol update NodeName="$1" State=RESUME
