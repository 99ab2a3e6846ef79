#!/bin/bash
# A sweep's worker: one Slurm allocation, which does what the sweep's driver says until it disconnects.
# The daemon sets SWEEP_ID, SWEEP_ADDRESS, SWEEP_PORT and SWEEP_SECRET above this text.
# A request is a count and that many fields, each ended by NUL: VERB ARGUMENT...
# An answer is a status and a text, each ended by NUL. A fork costs more than a short job, so few are made.
# shellcheck disable=SC2317,SC2329,SC2015 # Verbs are called by name, and what follows || is for any failure before it.
shopt -s nullglob
unset CDPATH
node=${SLURMD_NODENAME:-$HOSTNAME}
base=${SCMT_WORK_DIR:-/var/tmp}/scmt-sweep-$SWEEP_ID-$UID
home=$base/$node
slot=$home/worker-$$-$RANDOM
directory='' made=0 used=0 spent=() environment=() seed=()

answer() {
    printf '%s\0%s\0' "$1" "${2-}" >&3
}

# conclude STATUS: a failure comes with whatever the worker's own commands complained of.
conclude() {
    local complaint=
    if [[ $1 != 0 ]]; then
        read -r -d '' -n 2000 complaint <"$slot/complaints"
        : >"$slot/complaints"
    fi
    answer "$1" "$complaint"
}

fail() {
    echo "$*" >&2
    return 1
}

remove() {
    rm -rf -- "$@" 2>/dev/null || { chmod -R u+rwx -- "$@" && rm -rf -- "$@"; }
}

do_identify() {
    answer 0 "${SLURM_JOB_ID-0}"
}

# Makes the worker's folder.
do_settle() {
    local complaint
    [[ -e $base ]] || complaint=$(mkdir -m 700 -- "$base" 2>&1)
    if [[ -L $base || ! -d $base || ! -O $base ]]; then
        answer 1 "${complaint:-$base is a link, or belongs to somebody else}"
    elif complaint=$(chmod 700 -- "$base" 2>&1 && mkdir -p -- "$slot" 2>&1); then
        exec 2>>"$slot/complaints"
        answer 0
    else
        answer 1 "$complaint"
    fi
}

# Says "owed" if nodestart has yet to pass here. The node's other workers then wait for do_release.
do_claim() {
    if [[ ! -e $home/started ]]; then
        exec 4>>"$home/lock" && flock 4 || { conclude 1; return; }
    fi
    if [[ -e $home/started ]]; then
        exec 4>&-
        answer 0
    elif remove "$home/start" && mkdir -- "$home/start"; then
        answer 0 owed
    else
        conclude 1
    fi
}

do_release() {
    rm -f -- "$home"/start/{stdout,stderr} && : >"$home/started"
    conclude $?
    exec 4>&-
}

# From now on, each job starts with a copy of what nodestart left.
do_inherit() {
    seed=("$home"/start/{*,.[!.]*,..?*})
}

# Deletes the last job's directory. One without data can wait to share an rm with others.
vacate() {
    local entry
    [[ $directory == "$slot"/* ]] || return 0
    spent+=("$directory")
    for entry in "$directory"/{*,.[!.]*,..?*}; do
        [[ -s $entry ]] && break
        entry=
    done
    if [[ $entry ]] || ((${#spent[@]} >= 32)); then
        remove "${spent[@]}"
        spent=()
    fi
    directory=
}

next_directory() {
    local batch=()
    if ((used == made)); then
        while ((made < used + 32)); do batch+=("$slot/$((++made))"); done
        mkdir -- "${batch[@]}" || return
    fi
    directory=$slot/$((++used))
    ((${#seed[@]} == 0)) || cp --archive --reflink=auto -- "${seed[@]}" "$directory"
}

# enter main|nodestart inside|aside NAME=VALUE...: begins a task. Its output goes inside its directory, or aside.
do_enter() {
    cd / && vacate
    environment=("${@:3}")
    directory=$home/start
    { [[ $1 == nodestart ]] || next_directory; } && cd -- "$directory" || { conclude 1; return; }
    logs=$slot
    [[ $2 == aside ]] || logs=$directory
    stdout=$logs/stdout stderr=$logs/stderr
    [[ ! -s $slot/stdout ]] || : >"$slot/stdout"
    [[ ! -s $slot/stderr ]] || : >"$slot/stderr"
    answer 0
}

# redirect stdout|stderr truncate|append|off FILE
do_redirect() {
    local file=$3
    case $2 in
    off) file=$logs/$1 ;;
    append) : >>"$file" ;;
    truncate) : >"$file" ;;
    esac && printf -v "$1" %s "$file"
    conclude $?
}

# launch COUNT NAME=VALUE... PROGRAM ARGV0 ARGUMENT...: replaces a subshell.
launch() {
    local pair clashes=()
    # A name that this shell has a use for, such as PATH or UID, is left for env to set.
    for pair in "${environment[@]}" "${@:2:$1}"; do
        if declare -p -- "${pair%%=*}"; then clashes+=("$pair"); else export -- "${pair?}"; fi
    done &>/dev/null
    shift "$(($1 + 1))"
    ((${#clashes[@]} == 0)) || exec env -- "${clashes[@]}" "$1" "${@:3}"
    exec -a "$2" -- "$1" "${@:3}"
}

# run_into FILE ...: the rest is as for launch.
run_into() {
    (launch "${@:2}") </dev/null >>"$1" 2>>"$stderr" 3>&- 4>&-
    local status=$?
    # Slurm may kill the command a moment before the worker. That must not count as the job's own failure.
    ((status != 137 && status != 143)) || sleep 1
    return "$status"
}

do_run() {
    run_into "$stdout" "$@"
    conclude $?
}

# Like run, but the answer holds the output.
do_capture() {
    local output
    : >"$slot/captured" && run_into "$slot/captured" "$@" || { conclude $?; return; }
    IFS= read -r -d '' -n 8192 output <"$slot/captured"
    answer 0 "$output"
}

# match literal|pattern PATH: sets paths.
match() {
    local IFS=
    paths=("$2")
    # shellcheck disable=SC2206 # It is a pattern, and without IFS it is not split.
    [[ $1 == literal ]] || paths=($2)
    [[ -e ${paths[0]-} ]] || fail "the node has no $2"
}

# aim DESTINATION COUNT: makes ready for that many files, and sets into if it is a directory.
aim() {
    destination=$1 into=
    [[ $1 != */ || -d $1 ]] || mkdir -p -- "$1" || return
    [[ ! -d $1 ]] || into=yes
    [[ $into || $2 == 1 ]] || fail "$2 files match, but $1 is not a directory. End it with / to have it made."
}

# duplicate literal|pattern SOURCE DESTINATION
do_duplicate() {
    match "$1" "$2" && aim "$3" "${#paths[@]}" && cp -RL --preserve=mode -- "${paths[@]}" "$3"
    conclude $?
}

# A transfer to the node is: expect, a folder or a file for each entry, and stored, and only that answers.
do_expect() {
    aim "$@"
    trouble=$?
}

# place NAME REST: sets path for an entry of the source NAME.
place() {
    path=$destination${into:+/$1}$2
    ((trouble == 0))
}

# folder NAME REST MODE
do_folder() {
    place "$1" "$2" && mkdir -p -- "$path" && chmod "$3" -- "$path" || trouble=1
}

# file NAME REST MODE SIZE, and then the bytes.
do_file() {
    local mask status=99
    printf -v mask %o "$((0777 & ~0$3))"
    if place "$1" "$2" && { [[ ! -f $path || -L $path ]] || rm -f -- "$path"; }; then
        (umask "$mask" && exec >"$path" || exit 99; exec head -c "$4" <&3)
        status=$?
    fi
    if ((status == 99)); then
        trouble=1
        head -c "$4" <&3 >/dev/null
    elif ((status != 0)); then
        # Nobody knows how much of the file is still to come, and it must never be read as a request.
        conclude lost
        cat <&3 >/dev/null
    elif ((0$3 & 0111)); then
        chmod "$3" -- "$path" || trouble=1
    fi
}

do_stored() {
    conclude "$trouble"
}

# pack COUNT TAR-ARGUMENT...: an answer with the count, a tar archive, and an answer for how that went.
pack() {
    answer 0 "$1"
    TAR_OPTIONS='' tar --create --file - --format=gnu --no-unquote --hard-dereference --warning=none "${@:2}" >&3
    local status=$?
    # Status 1 means that a file changed as it was read. Above 2, tar was killed in mid-archive.
    ((status <= 2)) || exit 1
    conclude "$((status == 2))"
}

# send literal|pattern PATH: each match goes under its last name.
do_send() {
    local members=()
    match "$@" || { conclude 1; return; }
    for path in "${paths[@]}"; do
        [[ $path == /* ]] || path=$directory/$path
        while [[ $path == ?*/ ]]; do path=${path%/}; done
        [[ $path != */.. ]] || path+=/.
        members+=(--directory "${path%/*}/" "./${path##*/}")
    done
    pack "${#paths[@]}" --dereference "${members[@]}"
}

# Sends the directory of a task that failed, with its output.
do_salvage() {
    local stream
    mkdir -p -- "$directory" && chmod -R u+rwX -- "$directory"
    [[ -x $directory ]] || { conclude 1; return; }
    for stream in stdout stderr; do
        [[ ! -s $slot/$stream ]] || cat -- "$slot/$stream" >>"$directory/$stream"
    done
    pack 1 --directory "$directory" .
}

# With a trap, Bash outlives the job's command, which Slurm could not track otherwise.
trap 'exit 143' TERM INT HUP
read -r system release machine < <(uname -s -r -m)
exec 3<>"/dev/tcp/$SWEEP_ADDRESS/$SWEEP_PORT" || exit 1
printf '%s\0' "$SWEEP_SECRET" "$node" "$system" "$release" "$machine" >&3
unset SWEEP_SECRET
while read -r -d '' -u 3 count && mapfile -t -d '' -n "$count" -u 3 request && ((${#request[@]} == count)); do
    "do_${request[0]}" "${request[@]:1}"
done
cd / && [[ -O $base && ! -L $base ]] && remove "$slot"
exit 0
