#!/bin/bash
# switch-on.sh CLUSTER-IP NETWORK OWN-IP PEER-IP HOSTS: makes /cluster replicated, or keeps it so with those addresses.
# shellcheck source=SCRIPTDIR/servers.sh
source /usr/share/scmt/moosefs/servers.sh
# shellcheck source=SCRIPTDIR/metadata.sh
source "$SCMT_DIR/metadata.sh"
# shellcheck source=SCRIPTDIR/copies.sh
source "$SCMT_DIR/copies.sh"
# shellcheck source=SCRIPTDIR/move.sh
source "$SCMT_DIR/move.sh"

check_old_folder() {
    local folder inner needed
    has_enough_memory ||
        fail 'A replicated /cluster needs 2 GB of memory on each master. Set shared.mode back, or use a larger master.'
    mkdir -p /cluster/home "$SHARED_DATA"
    folder=$(realpath /cluster)
    # A subvolume of btrfs is no mount, but has a device number of its own.
    inner=$(findmnt --list --noheadings --output TARGET | awk -v top="$folder/" 'index($0, top) == 1' &&
        find "$folder" -xdev -type d -printf '%D %p\n' | sed "/^$(stat --format %d "$folder") /d; s/^[0-9]* //")
    [[ ! $inner ]] || fail "${inner%%$'\n'*} is another file system, which a replicated /cluster would hide. Move it elsewhere."
    require_no_jobs
    # Each copy has a header of 8 KiB and grows by 64 KiB, and 2 GiB stay free.
    needed=$(find /cluster/ -xdev -type f -printf '%k\n' | awk '{ sum += $1 + 72 } END { printf "%.0f", sum + 2 * 1024 * 1024 }')
    require_room "$needed" "$SHARED_DATA" 'Mount a larger disk there, or set shared.mode back.'
}

require_no_writers() {
    local descriptor
    # The mode of a link in fd/ is the mode in which its file was opened.
    descriptor=$(find /proc/[0-9]*/fd -lname "$(realpath /cluster)/*" -perm /200 -print -quit 2>/dev/null || true)
    [[ ! $descriptor ]] || fail "Process $(cut -d / -f 3 <<<"$descriptor") on the master writes to $(readlink "$descriptor")." \
        "End it, so that /cluster can move, and then run: scmt retry master"
}

# The nodes get the old folder back if the move fails.
close_nfs() {
    [[ -e $NFS_EXPORTS ]] || return 0
    mv "$NFS_EXPORTS" "$RUN/nfs-exports"
    trap '[[ $PHASE == serving ]] || { mv "$RUN/nfs-exports" "$NFS_EXPORTS" && exportfs -ra; }' EXIT
    exportfs -ra
}

# A standby gets the time to install its own, so that each file has two copies from the start.
await_chunkservers() {
    local deadline=$((SECONDS + 180))
    SERVERS=0
    until count_copies && ((SERVERS >= (${#PEER_IP} ? 2 : 1))) || ((SECONDS > deadline)); do
        sleep 1
    done
    ((SERVERS > 0)) || fail "MooseFS does not start. See: journalctl -u 'scmt-shared*'"
}

move_files_in() {
    await_chunkservers
    # Deleted files would take room for a day.
    with_both mfssettrashtime 0 "$REPLICATED" &>/dev/null
    # 24 is for files that vanish meanwhile.
    copy_files "$PLAIN" "$REPLICATED" || (($? == 24))
    require_no_jobs
    close_nfs
    copy_and_check "$PLAIN" "$REPLICATED"
    require_no_writers
    write_durably "$HOME_FOLDER/filled" </dev/null
    # Files on another server are not SCMT's to delete.
    [[ $(findmnt --noheadings --first-only --output FSTYPE --target /cluster/) != @(ext[34]|xfs|btrfs|f2fs|zfs|overlay) ]] ||
        record_check
    PHASE=serving
    # At once, since what is written to the old folder from now on stays there.
    mount_on_master
    write_durably "$PLAN" < <(plan_text)
    carry_out_plan
    await_moosefs || fail "The replicated /cluster does not answer. See: journalctl -u $SHARED_MOUNT"
    systemctl try-restart scmt-disk-shares.service 2>/dev/null || true
}

if stands_by; then
    ! read_plan "$PLAN" || [[ $MASTERS != *,* ]] || carry_out_plan
    exit 0
fi

machine=$(</etc/machine-id)
if ! read_active_plan || [[ $PHASE == retired ]]; then
    for earlier in "$SHARED_DATA"/*/plan; do
        [[ ! -e $earlier ]] || fail "${earlier%/*} holds an earlier replicated /cluster. To use it, run: mv $earlier $OWN_PLAN" \
            "Otherwise delete that folder. Then run: scmt retry master"
    done
    ID=$(</proc/sys/kernel/random/uuid) PHASE=filling FILLER=$machine
    HOME_FOLDER=$SHARED_DATA/$ID
fi
SCMT_MASTER_IP=$1 SCMT_NETWORK=$2 MASTERS=$(printf '%s\n' "$3" ${4:+"$4"} | sort | paste --serial --delimiters ,) HOSTS=$5
if [[ $PHASE == filling && $FILLER != "$machine" ]]; then
    [[ ! $4 ]] || fail "$OTHER_WAS_FILLING"
    echo 'The other master has left while its files moved in. Those that are missing are still in its own /cluster.'
    PHASE=serving
fi
[[ $PHASE != filling ]] || check_old_folder
write_durably "$PLAN" < <(plan_text)
carry_out_plan
[[ $PHASE != filling ]] || read_record || create_metadata
systemctl start scmt-shared.service
[[ $PHASE != filling ]] || move_files_in
put_file "$SCMT_STATE_DIR/export/moosefs-id" <<<"$ID"
