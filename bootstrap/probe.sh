#!/bin/bash
# Runs on each host once a minute. Prints "fault full" or "fault read-only" if it cannot take an install.
# A card that is failing often stays mounted read-write, so only a write detects it.
# Only a failure is worth the process that reads its message.
if ! { echo >/var/lib/scmt/probe; } 2>/dev/null && ! said=$({ echo >/var/lib/scmt/probe; } 2>&1); then
    case $said in
        *'No space'*) echo 'fault full' ;;
        *) echo 'fault read-only' ;;
    esac
fi

# Handles go stale if the master's disk was replaced. The next use mounts it again.
if [[ -e /etc/systemd/system/cluster.automount && $(</proc/mounts) == *' /cluster nfs'* && $(timeout -k 2 10 stat /cluster/. 2>&1) == *Stale* ]]; then
    umount --lazy /cluster
fi
exit 0
