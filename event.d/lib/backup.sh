# shellcheck shell=bash

# back_up [--large] PATH [SNAPSHOT]: for a master.backup step. The daily backups leave out what is large.
# A snapshot is read in the place of PATH. What does not exist is skipped.
back_up() {
    local size=small
    [[ $1 != --large ]] || { size=large && shift; }
    local path=$1 source=${2:-$1}
    [[ $path == /?* && $source == /?* && $path$source != *[[:cntrl:]]* ]] || fail "back_up needs absolute paths, not: $*"
    [[ -e $source ]] || return 0
    # The admin may have moved it to a larger disk, and left a link.
    [[ ! -L $source || $(stat -c %u "$source") != 0 ]] || source=$(realpath "$source")
    printf 'back up\t%s\t%s\t%s\n' "$path" "$source" "$size"
}
