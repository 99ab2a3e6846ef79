# shellcheck shell=bash source-path=SCRIPTDIR
# What the benchmarks share: clusters, clocks, pdsh and the report.

set -euo pipefail
shopt -s inherit_errexit
source "${BASH_SOURCE[0]%/*}/all.sh"

LAB_BOARDS=${LAB_BOARDS:-32}
# The peers log in as SCMT does.
PEER_SSH="-i /var/lib/scmt/keys/id_ed25519 -o BatchMode=yes -o LogLevel=ERROR"
PEER_SSH+=" -o StrictHostKeyChecking=accept-new -o UserKnownHostsFile=/root/bench-known-hosts"

lab() {
    "$LAB_SOURCE/lab" "$@"
}

master() {
    on_host master "$@"
}

master_install() {
    quietly master env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "$@"
}

# fresh_master [BOARDS]: a new lab, where the master is set up.
fresh_master() {
    rm -f "$BENCH_DIR/shared-cluster"
    lab up "$@"
    lab install
    master_install pdsh hyperfine
    quietly master scmt init --interface eth1
}

# Sets NODES to the nodes' addresses, as a comma list.
read_addresses() {
    NODES=$(master scmt nodes --json | master jq -r 'map(.ip) | join(",")')
}

# fresh_cluster BOARDS
fresh_cluster() {
    say "setting up a cluster of $1"
    fresh_master "$1"
    quietly master scmt wait --nodes "$1" --timeout 900
    read_addresses
}

# A cluster of LAB_BOARDS, set up by the first benchmark that asks.
shared_cluster() {
    if [[ ! -e $BENCH_DIR/shared-cluster ]]; then
        LAB_BOARD=python fresh_cluster "$LAB_BOARDS"
        echo "$NODES" >"$BENCH_DIR/shared-cluster"
    fi
    NODES=$(<"$BENCH_DIR/shared-cluster")
}

# A new cluster of 8 nodes, with two of Slurm's slots on each.
slurm_cluster() {
    fresh_cluster 8
    quietly master scmt install-plugin slurm --set slots=2
    until [[ $(master sinfo --noheader --responding --format %C) == 0/16/0/16 ]]; do sleep 1; done
}

# Takes out the settings by which SCMT makes Slurm start jobs sooner.
untune_slurm() {
    master sed -i /^SchedulerParameters/d /etc/slurm/slurm.conf
    master systemctl restart slurmctld
    sleep 5
}

plain_jobs_done() {
    master awk '/ Name=plain JobState=COMPLETED / { count++ } END { print count + 0 }' /var/log/slurm/ended-jobs.log
}

# array_seconds JOBS: how long an array of empty jobs takes.
array_seconds() {
    local before
    before=$(plain_jobs_done)
    seconds_of master sh -ec "sbatch --array 1-$1 --chdir / --output /dev/null --wrap true
        while squeue --noheader | grep -q .; do sleep 0.5; done"
    (($(plain_jobs_done) - before == $1)) || die "the array did not run whole"
}

# on_nodes SCRIPT: runs it as root on every node by pdsh, and fails if it fails on any.
on_nodes() {
    # The login shell is dash, which does not know the $'...' that Bash would quote with.
    local quoted="'${1//\'/\'\\\'\'}'"
    master env PDSH_SSH_ARGS_APPEND="$PEER_SSH" \
        pdsh -R ssh -S -f 32 -l scmt -w "$NODES" "sudo bash -ec $quoted"
}

daemon_pid() {
    master systemctl show --property MainPID --value scmtd
}

# status_of PID FIELD: of a process on the master.
status_of() {
    master cat "/proc/$1/status" | awk -v field="$2:" '$1 == field { print $2 }'
}

# megabytes_of PID FIELD
megabytes_of() {
    local kibibytes
    kibibytes=$(status_of "$@")
    calculate "$kibibytes * 1024 / 1e6"
}

# Prints how long a command took, which must pass.
seconds_of() {
    local start=${EPOCHREALTIME/[.,]/}
    quietly "$@"
    calculate "(${EPOCHREALTIME/[.,]/} - $start) / 1e6"
}

# mean_milliseconds RUNS COMMAND [HYPERFINE-OPTION...]: on the master, by hyperfine, with no shell in between.
mean_milliseconds() {
    quietly master hyperfine --shell=none --warmup 3 --runs "$1" --export-json /root/times.json "${@:3}" "$2"
    master jq '.results[0].mean * 1000' /root/times.json
}

calculate() {
    LC_ALL=C awk "BEGIN { print ($1) }"
}

# median NUMBER...: of an odd count.
median() {
    printf '%s\n' "$@" | LC_ALL=C sort -g | sed -n "$((($# + 1) / 2))p"
}

# set_fan_out N|off NODES: waits until that many nodes are in the relay tree.
set_fan_out() {
    master tee /etc/scmt/conf.d/relay.yaml <<<"relay: {fan-out: $1}" >/dev/null
    master systemctl reload scmtd
    [[ $1 != off ]] || set -- 0 0
    wait_until 300 tree_is ".fanOut == $1 and (.nodes | map(select(.state == \"attached\")) | length) == $2" || die "the tree did not form"
}

# tree_is JQ-TEST
tree_is() {
    sleep 0.5
    [[ $(master sh -c "scmt tree --json | jq '.[0] | $1'") == true ]]
}

# cpu_milliseconds PID: of one process on the master, without its children.
cpu_milliseconds() {
    master cat "/proc/$1/stat" | awk '{ print ($14 + $15) * 10 }'
}

heading() {
    printf '\n%s\n' "$1" >>"$BENCH_DIR/results"
}

# figure NAME VALUE UNIT
figure() {
    LC_ALL=C printf '  %-28s %9.2f %s\n' "$@" >>"$BENCH_DIR/results"
}

# median_figure NAME UNIT NUMBER...: with the range.
median_figure() {
    local sorted
    mapfile -t sorted < <(printf '%s\n' "${@:3}" | LC_ALL=C sort -g)
    figure "$1" "$(median "${@:3}")" "$(LC_ALL=C printf '%s, from %.2f to %.2f' "$2" "${sorted[0]}" "${sorted[-1]}")"
}

# target WORDS CONDITION
target() {
    local holds verdict=MISSED
    holds=$(calculate "$2")
    ((holds == 0)) || verdict=met
    echo "  target: $1: $verdict" >>"$BENCH_DIR/results"
}
