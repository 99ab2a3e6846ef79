#!/bin/bash
# keep-copy DATA FOLDER READER NAME SIZE SHA256 complete|incomplete: keeps an encrypted backup on this node.
# Says "send" if it wants the bytes, and "kept" once they are on the disk.
set -euo pipefail
export PATH=/usr/sbin:/usr/bin:/sbin:/bin LC_ALL=C
umask 027
login=$1/login folder=$1/copies/$2 reader=$3 name=$4 size=$5 sum=$6 state=$7
days=3 spare=$((256 << 20))

is_whole() {
    [[ -f $1 && $(sha256sum <"$1") == "$sum "* ]]
}

# A master that has nothing but the recovery key can read this folder, and do nothing else.
admit_reader() {
    local limits=no-port-forwarding,no-agent-forwarding,no-X11-forwarding,no-pty
    local line="command=\"tar -cf - -C $folder .\",$limits $reader scmt-copies"
    # relay.sh replaces the file under the same lock.
    flock 9
    grep -qxF "$line" "$login/.ssh/authorized_keys" || echo "$line" >>"$login/.ssh/authorized_keys"
} 9<"$login/.ssh"

receive() {
    if (($(stat --file-system --format '%a * %S' .) < size + spare)); then
        echo 'its disk has too little room' >&2
        exit 1
    fi
    trap 'rm -f .draft' EXIT
    echo send
    head --bytes "$size" >.draft
    is_whole .draft || { echo 'it arrived incomplete' >&2 && exit 1; }
    chgrp --reference "$login" .draft
    sync .draft
    mv .draft "$name"
}

# One for each of the last few days, and the newest complete one. Those of other clusters are not ours to delete.
prune() {
    local old left=$((days - 1)) complete=.complete-${name##*-}
    [[ $state != complete ]] || ln --symbolic --force "$name" "$complete"
    while read -r old; do
        [[ $old != "$name" && ! $old -ef $complete ]] || continue
        if [[ $old == "${name%%T*}"* ]] || ((left-- <= 0)); then
            rm "$old"
        fi
    done < <(printf '%s\n' ./*"-${name##*-}" | cut -c 3- | sort --reverse)
}

mkdir -p "$folder"
chgrp --reference "$login" "${folder%/*}" "$folder"
cd "$folder"
is_whole "$name" || receive
admit_reader
sync . "$login/.ssh/authorized_keys"
prune
echo kept
