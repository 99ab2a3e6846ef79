#!/bin/bash
# Runs on each node once a minute. Prints "fault SENTENCE" if the node cannot take an install.
# A card that is failing often stays mounted read-write, so only a write tells.
if ! said=$({ echo >/var/lib/scmt/probe; } 2>&1); then
    case $said in
        *'No space'*) echo "fault Its disk is full; delete something, or use a larger card." ;;
        *) echo "fault Its root file system takes no writes, as when a card wears out; read its 'dmesg', and flash a new card." ;;
    esac
fi

# Handles go stale if the master's disk was replaced. The next use mounts it anew.
if [[ $(</proc/mounts) == *' /cluster nfs'* && $(timeout -k 2 10 stat /cluster/. 2>&1) == *Stale* ]]; then
    umount --lazy /cluster
fi
exit 0
