# shellcheck shell=bash
# Copies the files between the folder on this master's disk and the replicated file system.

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

# with_both COMMAND...: runs a program that sees the plain folder as /cluster, and the replicated one as $RUN/replicated.
with_both() {
    mkdir -p "$RUN/replicated"
    # shellcheck disable=SC2016
    under_the_mount bash -ec 'mfsmount "$0" -H "$1" -o "mfsproxy=$2,mfserroronnospace,mfserroronlostchunk,mfscachemode=NO,mfswritecachesize=64" &>/dev/null ||
            { echo "Cannot mount the replicated file system." >&2 && exit 1; }
        trap "cd / && umount $0" EXIT
        "${@:3}"' "$RUN/replicated" "$SCMT_MASTER_IP" "$MOOSEFS_PROXY" "$@"
}

# copy_files FROM TO [OPTION...]
copy_files() {
    with_both rsync --archive --hard-links --acls --xattrs --sparse --numeric-ids --one-file-system \
        --exclude=/lost+found --exclude=/aquota.user --filter='-x security.*' "${@:3}" "$1/" "$2/"
}

# copy_and_check FROM TO [OPTION...]: reads both sides in full. It notes in $RUN/checked when the last check began.
copy_and_check() {
    local differences
    for _ in {1..3}; do
        touch "$RUN/checked"
        differences=$(copy_files "$@" --checksum --itemize-changes)
        [[ $differences ]] || return 0
    done
    fail "These files keep changing, or differ after a copy, so /cluster has not moved:" "$(head -n 5 <<<"$differences")"
}
