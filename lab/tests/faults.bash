# shellcheck shell=bash
# What the tests of faults on a pair share.

# Two masters and three boards, with a replicated /cluster and Slurm. Their cards lose what is not synced.
cluster_for_faults() {
    LAB_CARD_MB=6000 replicated_pair 3
    shared_mode replicated
    settle 3
    scmt install-plugin shared-storage --on node-1
    scmt install-plugin slurm --set slots=2
    scmt user add ada
    put_marked_job
    # So that a takeover does not begin with apt.
    scmt standby switch
    eventually 60 serves master-2
    settle 3
    # What the test itself has written must outlast the power cuts.
    for host in master master-2 board-{1..3}; do on "$host" sync --file-system /; done
}

# ask USER SCRIPT: on the active master. A paused daemon never answers.
ask() {
    local host
    host=$(active) && on "$host" timeout 20 su - "$1" -c "$2"
}

# cut_power HOST...: all five, in that order.
cut_power() {
    lab power-off "$@"
    lab power-on master master-2 board-{1..3}
    eventually 300 is_whole
}
