# shellcheck shell=bash
# A host that runs containers needs the cgroup controllers. Where the machine has them as cgroup v1,
# the host gets a group in each hierarchy, which its cgroup namespace then shows as the root.

has_v1_controllers() {
    [[ -e /sys/fs/cgroup/memory/tasks ]]
}

# controllers_join HOST: below the caller's own groups, so that the caller's limits still hold.
controllers_join() {
    local names own folder file
    while IFS=: read -r _ names own; do
        [[ $names ]] || continue
        folder=/sys/fs/cgroup/${names#name=}${own%/}/${CGROUP##*/}
        mkdir -p "$folder/$1"
        if [[ $names == cpuset ]]; then
            # A new set has no processors and no memory, and takes no process.
            for file in cpuset.cpus cpuset.mems; do
                tee "$folder/$file" "$folder/$1/$file" <"${folder%/*}/$file" >/dev/null
            done
        fi
        echo "$BASHPID" >"$folder/$1/cgroup.procs"
    done <<<"$(<"/proc/$BASHPID/cgroup")"
}

# controllers_groups [HOST]: prints the v1 groups of one host, or all of the lab's, innermost first.
controllers_groups() {
    local pattern="*/${CGROUP##*/}${1:+/$1}"
    has_v1_controllers || return 0
    # Other programs' groups come and go during the search.
    find /sys/fs/cgroup -depth -type d \( -path "$pattern" -o -path "$pattern/*" \) ! -path "$CGROUP_ROOT/*" 2>/dev/null || true
}

# controllers_thaw [HOST]: runc freezes a container while it changes it, and a frozen process cannot be killed.
controllers_thaw() {
    local folder
    while read -r folder; do
        [[ ! -e $folder/freezer.state ]] || echo THAWED >"$folder/freezer.state"
    done < <(controllers_groups "$@")
}

# controllers_remove [HOST]
controllers_remove() {
    controllers_groups "$@" | xargs --no-run-if-empty --delimiter '\n' rmdir
}
