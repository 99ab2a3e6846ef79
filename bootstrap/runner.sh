#!/bin/bash
# runner.sh WORK-DIR: the root shell that the daemon keeps open on a target.
# A request is a count and that many fields, each ended by NUL. Replies are lines.
set -uo pipefail
export PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin HOME=/root LANG=C.UTF-8
umask 022
work=$1
output=$work/output
kept_bytes=8192
read -r boot </proc/sys/kernel/random/boot_id
cd / || exit 1

# A step outlives a lost connection, and the lock keeps its retry from running beside it. Locking costs
# a process, so a shell keeps the lock until the next shell tells it to exit.
hold_lock() {
    local patience=0 held
    [[ /proc/$$/fd/9 -ef $work ]] && return
    [[ -d $work ]] || mkdir -p "$work"
    exec 9<"$work" || return
    until flock --wait $patience 9; do
        (($? == 1)) || { exec 9<&-; return 1; }
        for held in /proc/[0-9]*/fd/9; do
            [[ $held != /proc/$$/* && $held -ef $work ]] && held=${held%/fd/9} && kill "${held#/proc/}" 2>/dev/null
        done
        patience=1
    done
}

# read_chunks DIRECTORY: the size -1 means that a chain of nodes has brought the archive.
read_chunks() {
    local size
    while read -r size && ((size > 0)); do
        head -c "$size"
    done
    ((size >= 0)) || { cat "$1.archive" && rm "$1.archive"; }
}

# extract DIRECTORY MODE. The rest is read even after a failure, to stay in step with the daemon.
extract() {
    # shellcheck disable=SC2174 # The mode is meant for the last folder alone.
    mkdir -p -m "$2" "$1" && tar --extract --gzip --touch --no-same-owner --directory "$1" && return
    cat >/dev/null
    return 1
}

swap_in() {
    mv -T "$1" "$1.new-old" && mv -T "$1.new$$" "$1" && rm -rf "$1".new*
}

# unpack DIRECTORY MODE
unpack() {
    if [[ ! -e $1 ]]; then
        read_chunks "$1" | extract "$1" "$2"
    else
        rm -rf "$1".new* "$1.digest"
        read_chunks "$1" | extract "$1.new$$" "$2" && swap_in "$1"
    fi
}

# receive DIRECTORY DIGEST MODE FILE-COUNT: asks for an archive unless the directory is that already.
# A digest from an earlier boot does not count, since a power cut may have emptied the files.
receive() {
    local known='' said
    [[ -d $1 && -e $1.digest ]] && read -r known <"$1.digest"
    if [[ $known == "$boot $2" || ($4 == 0 && ! -e $1) ]]; then
        echo have
        return
    fi
    hold_lock
    echo want
    said=$({ unpack "$1" "$3" && echo "$boot $2" >"$1.digest"; } 2>&1)
    echo "$? ${said:+$(tail -c "$kept_bytes" <<<"$said" | base64 -w 0)}"
}

# run SECONDS STATE-DIR INTERPRETER STEP VARIABLE=VALUE...
run() {
    local status interpreter=(${3:+"$3"})
    hold_lock || return
    # Where the folder is mounted noexec.
    [[ $3 || -x $4 ]] || read -r -a interpreter < <(sed -n '1s/^#!//p' "$4")
    [[ -e $output ]] || install -m 600 /dev/null "$output"
    : >"$output" || return
    [[ -d $2 ]] || mkdir -p "$2"
    # With a trap, a shell that is told to exit first waits for its step.
    trap exit TERM
    echo on >&"$trimmer"
    (
        # Exported here, since a command line would show the settings to every user.
        export "${@:5}"
        exec timeout --kill-after 10 "$1" "${interpreter[@]}" "$4"
    ) </dev/null >>"$output" 2>&1 {trimmer}>&- 9<&-
    status=$?
    echo off >&"$trimmer"
    trap - TERM
    # What is about to be recorded as done must survive a power cut. A reading is not recorded.
    [[ " ${*:5} " == *' SCMT_READING=true '* ]] || sync --file-system /
    report "$status"
}

# Endless output must not fill the card.
trim_while_on() {
    local switch kept
    while read -r switch; do
        while [[ $switch == on ]] && { read -r -t 0.5; (($? > 128)); }; do
            (($(stat -c %s "$output") > 4194304)) || continue
            kept=$(tail -c "$kept_bytes" "$output" | tr -d '\0')
            printf '%s\n' "$kept" >"$output"
        done
    done
}

# report STATUS: with the end of the output, in Base64.
report() {
    if [[ -s $output ]]; then
        echo "$1 $(tail -c "$kept_bytes" "$output" | base64 -w 0)"
    else
        echo "$1 "
    fi
}

exec {trimmer}> >(trim_while_on)
echo ready
while read -r -d '' count && mapfile -t -d '' -n "$count" request && ((${#request[@]} == count)); do
    case ${request[0]} in
        sync) receive "${request[@]:1}" ;;
        run)
            run "${request[@]:1}" || echo "1 $(base64 -w 0 <<<"Cannot write in $work. Is the disk full, or read-only?")"
            ;;
    esac
done
