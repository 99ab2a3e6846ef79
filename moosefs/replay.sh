# shellcheck shell=bash disable=SC2034
# Applies the change logs in $DRAFT to its metadata.
#
# MooseFS logs a few changes in a way that it cannot apply, and would never start again after a crash:
# - It counts a REPAIR twice (version 3).
# - It does not log that flock has made an exclusive lock shared, and so refuses the next shared FLOCK.
PASSABLE_CHANGES='REPAIR|FLOCK'

# restore_draft [OPTION]
restore_draft() {
    systemd-run --quiet --collect --wait --pipe --property PrivateTmp=yes \
        mfsmaster "$@" -c "$RUN/merge.cfg" restore </dev/null &>"$RUN/merge.log"
}

# The header holds the number of the next change, after eight bytes of signature.
next_change() {
    od --address-radix=n --format=u8 --endian=big --skip-bytes=8 --read-bytes=8 "$DRAFT/metadata.mfs"
}

# blank_released_flocks CHANGE: those taken from there on. They leave no trace, and each could cost a run of MooseFS.
blank_released_flocks() {
    grep --no-filename --text '|FLOCK(' "$DRAFT"/changelog*.mfs | sort --numeric-sort --unique |
        awk -F '[:(,)]' -v first="$1" '$1 >= first { lock = $3 "," $4 "," $5
            if ($6 != "U") taken[lock] = $1; else if (lock in taken) { print taken[lock]; print $1; delete taken[lock] } }' |
        perl -i -pe 'BEGIN { %released = map { $_ + 0, 1 } <STDIN> } s/\|FLOCK\(.*/|ACCESS(1)/ if $released{$_ + 0}' "$DRAFT"/changelog*.mfs
}

# Saves the metadata as it is at the change where MooseFS has stopped, and makes it go on with the next one.
pass_change() {
    local change
    change=$(grep --text --only-matching --max-count 1 --perl-regexp '\.mfs:\K\d+(?=: (version mismatch|operation))' "$RUN/merge.log") &&
        grep --quiet --extended-regexp "^$change: [0-9]+\|($PASSABLE_CHANGES)\(" "$DRAFT"/changelog*.mfs &&
        restore_draft -i && (($(next_change) >= change)) || return 1
    blank_released_flocks "$change"
    perl -e 'print pack "Q>", shift' $((change + 1)) | dd of="$DRAFT/metadata.mfs" bs=8 seek=1 conv=notrunc status=none
}

# Leaves only the new metadata, and prints its last version.
merge_draft() {
    local folder=$DRAFT next
    drop_torn_lines "$DRAFT"
    chown -R mfs: "$DRAFT"
    put_template master.cfg "$RUN/merge.cfg"
    until restore_draft; do pass_change || return 1; done
    find "$DRAFT" -type f ! -name metadata.mfs -delete
    next=$(next_change) && echo $((next - 1))
}
