#!/bin/bash
# reopen-node NAME: slurmd drains its node when the disk is full, and never opens it again. Written by SCMT; edits are overwritten.

[[ $(timeout 10 sinfo --noheader --all --Node --nodes "$1" --format %E 2>/dev/null) == 'SlurmdSpoolDir is full' ]] || exit 0
(($(stat --file-system --format '%a * %S > 64 * 1024 ** 2 && (%d > 100 || !%c)' /var/lib/slurm/slurmd))) || exit 0
scontrol update NodeName="$1" State=RESUME
