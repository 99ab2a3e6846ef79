# shellcheck shell=bash
# Copies the files between the folder on this master's disk and the replicated file system.

PLAIN=$RUN/move/plain
REPLICATED=$RUN/move/replicated
# shellcheck disable=SC2034
OTHER_WAS_FILLING='The other master was moving its files into the replicated /cluster. Run: scmt standby switch'

require_no_jobs() {
    local jobs
    jobs=$(timeout 20 squeue --noheader --all --states running,completing --format %A 2>/dev/null | wc -l) || true
    ((jobs == 0)) || fail "/cluster cannot move while jobs run, as they would lose their open files." \
        "Run 'scmt drain @all', wait for the jobs to end, and then run: scmt retry master"
}

# require_room KIB FOLDER ADVICE
require_room() {
    local free
    free=$(under_the_mount df --output=avail "$2" | tail -n 1)
    ((free > $1)) || fail "Moving /cluster needs $(($1 / 1024)) MiB in $2, which has $((free / 1024)) MiB free. $3"
}

# with_both COMMAND...: runs a program that sees the two folders as $PLAIN and $REPLICATED.
# It can follow no link there, so a user who swaps a folder for one cannot lead root elsewhere.
with_both() {
    install -d -m 700 "$RUN/move" "$PLAIN" "$REPLICATED"
    # shellcheck disable=SC2016
    under_the_mount bash -ec 'mount --bind /cluster/ "$0"
        mfsmount "$1" -H "$2" -o "mfsproxy=$3,mfserroronnospace,mfserroronlostchunk,mfscachemode=NO,mfswritecachesize=64" &>/dev/null ||
            { echo "Cannot mount the replicated file system." >&2 && exit 1; }
        trap "umount $1" EXIT
        for folder in "$0" "$1"; do mount --internal-only --options remount,bind,nosymfollow "$folder"; done
        "${@:4}"' "$PLAIN" "$REPLICATED" "$SCMT_MASTER_IP" "$MOOSEFS_PROXY" "$@"
}

# copy_files FROM TO [OPTION...]
copy_files() {
    with_both rsync --archive --hard-links --acls --xattrs --sparse --numeric-ids --one-file-system --delete \
        --exclude=/lost+found --exclude=/aquota.user --filter='-x security.*' "${@:3}" "$1/" "$2/"
}

# copy_and_check FROM TO: reads both sides in full. It notes in $RUN/checked when the last check began.
copy_and_check() {
    local differences
    for _ in {1..3}; do
        touch "$RUN/checked"
        differences=$(copy_files "$@" --checksum --itemize-changes)
        [[ $differences ]] || return 0
    done
    fail "These files keep changing, or differ after a copy, so /cluster has not moved:" "$(head -n 5 <<<"$differences")"
}

# Its inode and its birth time.
plain_folder_id() {
    under_the_mount stat --format '%i %W' /cluster/
}

# The record names the plain folder, and has the time at which the last check began.
record_check() {
    plain_folder_id >"$RUN/record"
    touch --reference "$RUN/checked" "$RUN/record"
    cp --preserve=timestamps "$RUN/record" "$HOME_FOLDER/old-files-checked"
}

# A disk that was not mounted during the move may lie there now, with files that were never copied.
has_checked_files() {
    [[ -s $HOME_FOLDER/old-files-checked && $(<"$HOME_FOLDER/old-files-checked") == "$(plain_folder_id)" ]]
}

# Deletes from the plain folder what has not changed since it was checked. Deleting a hard link changes its twin's ctime.
delete_old_files() {
    local checked=$HOME_FOLDER/old-files-checked find=(under_the_mount find /cluster/ -xdev -mindepth 1 ! -path '/cluster/lost+found*')
    has_checked_files || return 0
    touch "$RUN/deleting"
    sleep 0.1
    "${find[@]}" ! -type d ! -path /cluster/aquota.user \( ! -cnewer "$checked" -o -cnewer "$RUN/deleting" ! -newer "$checked" \) -delete
    "${find[@]}" -type d -empty -delete
    rm -f "$checked"
}
