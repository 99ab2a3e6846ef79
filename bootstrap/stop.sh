#!/bin/bash
# stop.sh PID PARENT: ends a command of commands.sh, with its session and all that descends from them.
declare -A doomed=()

# Adds to doomed, and sets alive to those that still run.
look() {
    local file line pid state parent session grew=true
    while $grew; do
        grew=false alive=()
        for file in /proc/[0-9]*/stat; do
            IFS= read -r -d '' line <"$file"
            pid=${file//[^0-9]/}
            # The name in the middle may hold anything.
            line=${line##*) }
            state=${line%% *} line=${line#* }
            parent=${line%% *} line=${line#* * }
            session=${line%% *}
            [[ $pid == "$1" || $session == "$1" || ${doomed[$pid]-} || ${doomed[${parent:-0}]-} ]] || continue
            [[ ${doomed[$pid]-} ]] || doomed[$pid]=yes grew=true
            [[ $state == Z ]] || alive+=("$pid")
        done 2>/dev/null
    done
}

# The command may have ended long ago, and its number gone to another process.
if IFS= read -r -d '' line <"/proc/$1/stat" || [[ $line ]]; then
    [[ ${line##*) } == ?" $2 "* ]] || exit 0
fi 2>/dev/null

for signal in TERM 0 0 0 0 0 0 0 0 0 KILL KILL KILL; do
    look "$1"
    ((${#alive[@]})) || break
    kill -s "$signal" "${alive[@]}" 2>/dev/null
    sleep 0.1
done
exit 0
