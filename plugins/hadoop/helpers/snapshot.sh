# shellcheck shell=bash
# snapshot FOLDER COPY open|closed: makes a NameNode's storage as of one moment. It runs as hduser.
# Images and closed logs never change, so links to them do, and take no room.
set -euo pipefail
shopt -s nullglob
from=$1/current into=$2/current

rm -rf "$2"
install -d -m 700 "$2" "$into"
cp -p "$from/VERSION" "$into/"
ln "$from"/fsimage_[0-9]* "$from"/edits_[0-9]* "$into/"

if [[ $3 == closed ]]; then
    # The NameNode refuses to start without every change up to this number.
    last=$(printf '%s\n' "$into"/* | sed -n 's/.*[_-]0*\([0-9]\+\)$/\1/p' | sort -n | tail -n 1)
    echo "$last" >"$into/seen_txid"
else
    cp -p "$from/seen_txid" "$from"/edits_inprogress_* "$into/"
    diff --recursive --brief --exclude 'fsimage.ckpt*' "$from" "$into"
fi
