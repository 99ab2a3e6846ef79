#!/bin/bash
# MB a second to and from the card, past the cache. Writing 64 MiB causes almost no wear.
source "$SCMT_LIB"

file=$SCMT_STATE_DIR/benchmark
trap 'rm -f "$file"' EXIT

speed_of_dd() {
    LC_ALL=C dd bs=4M count=16 "$@" 2>&1 | awk '/ copied, / { printf "%.1f", $1 / $(NF - 3) / 1e6 }'
}

score disk_write "$(speed_of_dd if=/dev/zero of="$file" conv=fsync)"
dd if="$file" iflag=nocache count=0 status=none
score disk_read "$(speed_of_dd if="$file" of=/dev/null)"
