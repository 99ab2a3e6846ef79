#!/bin/bash
# disk-shares FOLDER: a user may hold three quarters of the room that others leave on that folder's file system.
# On ext4 the kernel's quotas enforce it. Elsewhere, a user who goes past it is stopped.
# Written by SCMT; edits are overwritten.
folder=$1
mount=$(findmnt --noheadings --first-only --output TARGET --target "$folder")

# A line for each: the UID and the name.
cluster_users() {
    awk -F: '$5 ~ /^SCMT user(,|$)/ { print $3, $1 }' /etc/passwd
}

# A line for each UID under which a plugin runs a user's work, with the program that stops that work.
plugin_accounts() {
    cat /var/lib/scmt/state/*/disk-shares 2>/dev/null
}

# Sets free, in KiB, and inodes.
measure() {
    local blocks size
    read -r blocks size inodes < <(stat --file-system --format '%a %S %d' "$folder")
    free=$((blocks * size / 1024))
    # MooseFS counts the room for both copies.
    [[ ! -e /etc/systemd/system/scmt-shared-mount.service ]] || free=$((free / 2))
}

has_quotas() {
    [[ $(quotaon --print-state --user "$mount" 2>/dev/null) == *' is on' ]]
}

# Nothing in fstab changes, so they last until the next boot.
start_quotas() {
    [[ $(findmnt --noheadings --first-only --output FSTYPE "$mount") == ext4 && ! -e /run/systemd/container ]] && command -v quotaon >/dev/null &&
        mount --options remount,usrjquota=aquota.user,jqfmt=vfsv1 "$mount" &&
        touch /run/scmt-quotas &&
        nice ionice --class idle quotacheck --user --create-files --no-remount --force --format vfsv1 "$mount" 2>/dev/null &&
        quotaon --user "$mount"
}

set_quotas() {
    measure
    awk -v free="$free" -v inodes="$inodes" '
        /^#/ { used[substr($1, 2)] = $3; files[substr($1, 2)] = $6 }
        NF == 2 && $1 ~ /^[0-9]+$/ { printf "%s 0 %.0f 0 %.0f\n", $1, 1 + (used[$1] + free) * 0.75, 1 + (files[$1] + inodes) * 0.75 }
    ' <(repquota --user --no-names "$mount") <(cluster_users; plugin_accounts) | setquota --user --batch "$mount"
}

stop_user() {
    local job
    echo "$1 has more than their share of $folder, and writes more. Ending their jobs and processes."
    for job in $(timeout 5 squeue --noheader --user "$1" --states running --format %A); do
        scontrol notify "$job" "scmt: Your files take more than your share of $folder. Delete some."
    done 2>/dev/null
    timeout 5 scancel --user "$1" 2>/dev/null
    setpriv --reuid "$1" --regid "$1" --clear-groups bash -c 'kill -KILL -1'
    scmt jobs --all --user "$1" | awk '$4 == "queued" { print $1 }' | xargs --no-run-if-empty scmt cancel
    timeout 10 scmt exec --user "$1" -- 'kill -KILL -1'
} >&2

# stop_work UID NAME|PROGRAM
stop_work() {
    if [[ $2 == /* ]]; then
        echo "UID $1 has more than its share of $folder, and writes more. Running $2." >&2
        timeout 60 "$2" "$1"
    else
        stop_user "$2"
    fi
}

# Adding up the files is slow, so it is done only when an eighth of the free room has gone.
watch_disk() {
    local -A had=()
    local level=0 uid used owner
    while sleep 1; do
        measure
        ((free <= level)) || level=$free
        ((free * 8 < level * 7)) || continue
        level=$free
        while read -r uid used owner; do
            ((used <= 3 * free || used <= ${had[$uid]-0})) || stop_work "$uid" "$owner" </dev/null
            had[$uid]=$used
        done < <(awk 'NR == FNR { owners[$1] = $2; next } $1 in owners { used[$1] += $2 }
            END { for (uid in used) printf "%s %.0f %s\n", uid, used[uid], owners[uid] }' \
            <(cluster_users; plugin_accounts) <(find "$folder" -xdev -printf '%U %k\n' 2>/dev/null))
    done
}

# Quotas that the owner has set up are theirs to keep.
if has_quotas && [[ ! -e /run/scmt-quotas ]]; then
    exec sleep infinity
fi
has_quotas || start_quotas || watch_disk
while set_quotas; do
    sleep 300
done
