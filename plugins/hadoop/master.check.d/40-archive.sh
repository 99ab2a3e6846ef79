#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"
source "$SCMT_DIR/helpers/archive.sh"

fetched_archive >/dev/null && exit 0

if [[ ${sources[0]} == /* ]]; then
    [[ -f ${sources[0]} ]] || fail "The master has no file $archive."
    check_checksum "${sources[0]}"
    archive_depth "${sources[0]}" >/dev/null
elif has_command curl; then
    can_download ||
        fail "The master cannot get $archive. Fetch it another way, and name the file with --set archive=FILE."
fi
