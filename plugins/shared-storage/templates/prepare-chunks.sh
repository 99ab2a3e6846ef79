#!/bin/bash
# Written by SCMT; edits are overwritten.
# prepare-chunks.sh FOLDER: runs before the chunk server.
set -euo pipefail
cd "$1"

is_synchronous() {
    [[ $(lsattr -l .synchronous 2>/dev/null) == *Synchronous_Updates* ]]
}

# MooseFS acknowledges a write before it syncs it. After a power cut, it would take a copy that has lost the write for valid.
make_writes_synchronous() {
    rm -f .synchronous
    # New files must inherit the attribute.
    chattr -R +S . && sync --file-system . && touch .synchronous && is_synchronous
}

# It writes a chunk's checksums only at the end of a run of writes. So a crash leaves the newest chunks whole, but with old checksums.
update_newest_checksums() {
    # The list is kept until the end, because a repair makes its chunk the newest.
    find . -name 'chunk_*.mfs' -printf '%Ts %p\n' | sort --numeric-sort --reverse |
        awk 'NR == 1 { since = $1 - 60 } $1 >= since { print $2 }' >>.unchecked
    sort --unique .unchecked | xargs --no-run-if-empty mfschunktool -r
    rm .unchecked
}

if ! is_synchronous && ! make_writes_synchronous; then
    echo "Cannot make the writes in $1 synchronous. It needs ext4, XFS or F2FS: mount such a disk at ${1%/*/*}." >&2
    exit 1
fi
# Only a clean stop leaves this file. The tool's status also tells of faults that it has mended.
[[ -e .chunkdb ]] || update_newest_checksums || true
