# shellcheck shell=bash
# Every process of the lab lives in a control group below the lab's own, and every mount and
# network device in those processes' namespaces. Emptying the group therefore removes the whole
# lab, however it was left, and no stale process id is ever signalled.

# shellcheck source=SCRIPTDIR/controllers.sh
source "${BASH_SOURCE[0]%/*}/controllers.sh"

CGROUP_ROOT=/sys/fs/cgroup
[[ -e $CGROUP_ROOT/cgroup.procs ]] || CGROUP_ROOT=/sys/fs/cgroup/unified
# Named after the lab's folder, so that labs in two folders leave each other alone.
CGROUP=$CGROUP_ROOT/scmt-lab${SCMT_LAB_DIR//\//-}

group_join() {
    [[ -e $CGROUP_ROOT/cgroup.procs ]] || die "the lab needs cgroup v2, alone or beside v1"
    mkdir -p "$CGROUP/$1"
    [[ -e $CGROUP/cgroup.kill ]] || die "the lab needs Linux 5.14 or later"
    echo "$BASHPID" >"$CGROUP/$1/cgroup.procs"
}

# group_spawn GROUP LOG COMMAND...: starts COMMAND with nothing of the caller's. A descriptor
# left open would make whoever reads the caller's output wait until the lab is down.
group_spawn() (
    local log=$2 path fd
    group_join "$1"
    shift 2
    exec </dev/null >>"$log" 2>&1
    for path in "/proc/$BASHPID/fd/"*; do
        fd=${path##*/}
        ((fd <= 2)) || exec {fd}>&-
    done
    cd /
    exec env --ignore-environment --default-signal \
        PATH="$CLEAN_PATH" SCMT_LAB_DIR="$SCMT_LAB_DIR" setsid --fork "$@"
)

group_is_empty() {
    ! grep -qsx 'populated 1' "$CGROUP/$1/cgroup.events"
}

# group_remove [GROUP]: kills and removes one group, or all of them.
group_remove() {
    local group=${1:-}
    [[ -d $CGROUP/$group ]] || return 0
    echo 1 >"$CGROUP/$group/cgroup.kill"
    controllers_thaw "$group"
    wait_until 2 group_is_empty "$group" || group_abort_fuse "$group"
    wait_until 60 group_is_empty "$group" || die "processes in $CGROUP/$group will not end"
    controllers_remove "$group"
    find "$CGROUP/$group" -depth -type d -delete
}

# A killed FUSE server never ends if one of its own threads waits for its answer. Only the hosts' mounts are aborted.
group_abort_fuse() {
    local connection
    for connection in $(find "$CGROUP/$1" -path '*/payload/*' -name cgroup.threads -exec cat {} + |
        sed 's,.*,/proc/&/mountinfo,' | xargs -r cat 2>/dev/null | awk '/ - fuse[. ]/ { print substr($3, 3) }' | sort -u); do
        # shellcheck disable=SC2016
        unshare --mount sh -c 'mount -t fusectl fusectl /mnt && echo 1 >"/mnt/$0/abort"' "$connection" || true
    done
}

group_freeze() {
    [[ ! -d $CGROUP/$1 ]] || echo 1 >"$CGROUP/$1/cgroup.freeze"
}
