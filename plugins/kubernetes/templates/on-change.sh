#!/bin/bash
# on-change PROGRAM LIST...: runs the program, until it passes, when one of those lists changes, and every five minutes.
# Written by SCMT; edits are overwritten.
cd '{{kube_home}}' || exit

changes() {
    echo
    for list; do
        ./api "$list?watch&timeoutSeconds=300" &
    done
    wait
}

while :; do
    while read -r -n 1 _; do
        # The program reads the lists itself, so many changes need one run.
        timeout 0.2 cat >/dev/null
        until "./$1" </dev/null; do
            sleep 3
        done
    done < <(changes "${@:2}")
    sleep 3
done
