# shellcheck shell=bash
# Keeps MooseFS's change logs in a state in which it can load them.

MIB=$((1024 * 1024))

# drop_torn_lines FOLDER: MooseFS would skip a whole log whose last line a power cut has left unfinished.
drop_torn_lines() {
    local log
    for log in "$1"/changelog*.mfs; do
        [[ ! -s $log ]] || (($(tail --bytes 1 "$log" | wc --lines))) || truncate --size "-$(tail --lines 1 "$log" | wc --bytes)" "$log"
    done
}

# damaged_lines FOLDER: prints FIRST,LAST if the disk has damaged the newest log since the metadata was saved.
# MooseFS would take the first for the end of the log, and drop all later changes without a word.
damaged_lines() {
    [[ -e $1/metadata.mfs || ! -e $1/changelog.0.mfs ]] || perl -ne 'last unless /\n/;
        ($number) = /^(\d+): \d+\|/;
        ($first, $last) = ($first || $. - 1 || 1, $.) if !$number || $. > 1 && $number != $before + 1;
        $before = $number;
        END { print "$first,$last" if $first }' "$1/changelog.0.mfs"
}

# has_room_for_log FILE: MooseFS goes on when it cannot write its log, which then has a hole. So room is allocated ahead.
has_room_for_log() {
    local size blocks spare
    # Each hour, the server renames the log. It opens the next one only for a change.
    [[ -e $1 ]] || setpriv --reuid mfs --regid mfs --clear-groups touch "$1" 2>/dev/null || return 1
    read -r size blocks < <(stat --format '%s %b' "$1" 2>/dev/null) || return 0
    spare=$((blocks * 512 - size))
    ((spare > 4 * MIB)) || fallocate --keep-size --offset "$size" --length $((8 * MIB)) "$1" 2>/dev/null || ((spare > 2 * MIB)) ||
        # Some file systems cannot allocate ahead.
        (($(stat --file-system --format '%a * %S' "${1%/*}") > 8 * MIB))
}

# guard_log UNIT FILE: ends the server while its log is still whole. An orderly exit would need room.
guard_log() {
    ! has_room_for_log "$2" || return 0
    echo "The disk of $SHARED_DATA is full. $1 is stopped until there is room." >&2
    systemctl kill --signal=KILL "$1" || true
}
