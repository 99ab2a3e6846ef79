#!/bin/bash
# For the dashboard's pages on sweeps, as the user.
#   list FILE QUEUE <PLAN   prints the table of the first jobs, and then their count
#   start FILE QUEUE <PLAN  prints the new sweep's number
#   failed ID AFTER         prints a page of failed jobs, as JSON
#   resume ID
set -euo pipefail
plan=$(cat)

case $1 in
    list)
        scmt sweep expand - <<<"$plan" 2> >(grep -v '^Note: ' >&2) | awk 'NR <= 21 { print } END { if (NR) print NR - 1 }'
        ;;
    start)
        if [[ -e $2 && $(<"$2") != "$plan" ]]; then
            echo "$2 is there already, and holds another plan. Choose another name." >&2
            exit 2
        fi
        mkdir -p "${2%/*}"
        printf '%s\n' "$plan" >"$2"
        said=$(scmt sweep run --no-wait --queue "$3" "$2" 2>&1) || { echo "$said" >&2 && exit 2; }
        grep -x '[0-9][0-9]*' <<<"$said"
        ;;
    failed) scmt sweep failed --json --after "$3" "$2" ;;
    resume) scmt sweep resume --no-wait "$2" ;;
esac
