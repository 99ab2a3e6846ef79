# shellcheck shell=bash
# Paths, messages and waiting, shared by every lab command.

LAB_SOURCE=$(realpath "${BASH_SOURCE[0]%/*}/..")
export REPO=${LAB_SOURCE%/*}
SCMT_LAB_DIR=$(realpath -m "${SCMT_LAB_DIR:-/var/cache/scmt-lab}")
export SCMT_LAB_DIR
export PATH=$PATH:/usr/sbin:/sbin
# shellcheck disable=SC2034 # Read by the files that are sourced with this one.
{
    CACHE=$SCMT_LAB_DIR/cache
    RUNNING=$SCMT_LAB_DIR/running
    CLEAN_PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
    # Runs one of the lab's functions in a new process, as unshare and nsenter need.
    CALL=$LAB_SOURCE/lib/call
}

say() {
    echo "${SPEAKER:-lab}: $*" >&2
}

die() {
    say "$@"
    exit 1
}

die_of_usage() {
    say "$@"
    exit 2
}

require_root() {
    ((EUID == 0)) || die "containers need root; run this with sudo"
}

# wait_until SECONDS COMMAND...: fails if COMMAND has not passed in time.
wait_until() {
    local deadline=$((SECONDS + $1))
    shift
    until "$@"; do
        ((SECONDS < deadline)) || return 1
        sleep 0.05
    done
}

# quietly COMMAND...: shows the output only of a command that fails.
# A function of several commands would run on past an error in here.
quietly() {
    local output
    # Bats holds 3 and 4. mmdebstrap would then get a descriptor above 9, which its dash cannot name.
    output=$("$@" 2>&1 </dev/null 3>&- 4>&-) && return
    tail -n 40 <<<"$output" >&2
    return 1
}

# A short name for whatever is on standard input.
digest() {
    sha256sum | cut -c1-12
}

# require_room MEMORY_MB DISK_MB
require_room() {
    local memory disk
    memory=$(awk '$1 == "MemAvailable:" { print int($2 / 1024) }' /proc/meminfo)
    disk=$(df --block-size=1M --output=avail "$SCMT_LAB_DIR" | awk 'NR == 2 { print $1 }')
    ((memory >= $1)) || die "this needs $1 MB of memory and $memory MB are free; use fewer boards"
    ((disk >= $2)) ||
        die "this needs $2 MB in $SCMT_LAB_DIR and $disk MB are free; set SCMT_LAB_DIR to a larger disk"
}
