#!/bin/bash
# sweep-page.sh list|start FILE QUEUE <PLAN: for the dashboard's Sweep page, as the user.
# Prints the table of the first jobs and then their count, or else the new sweep's number.
set -euo pipefail
plan=$(cat)

if [[ $1 == list ]]; then
    scmt sweep expand - <<<"$plan" 2> >(grep -v '^Note: ' >&2) | awk 'NR <= 21 { print } END { if (NR) print NR - 1 }'
    exit
fi
if [[ -e $2 && $(<"$2") != "$plan" ]]; then
    echo "$2 is there already, and holds another plan. Choose another name." >&2
    exit 2
fi
mkdir -p "${2%/*}"
printf '%s\n' "$plan" >"$2"
said=$(scmt sweep run --no-wait --queue "$3" "$2" 2>&1) || { echo "$said" >&2 && exit 2; }
grep -x '[0-9][0-9]*' <<<"$said"
