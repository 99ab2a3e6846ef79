# shellcheck shell=bash disable=SC2034,SC2016
# launch_command RANKS HOST:CORES,...: sets launch. Written by SCMT; edits are overwritten.

# Each rank names its own way to the master, since boards name their interfaces differently.
on_cluster_interface='
    interface=$(ip -o -4 address show to {{SCMT_NETWORK}} | { read -r _ name _; echo "$name"; })
    export UCX_NET_DEVICES=$interface FI_TCP_IFACE=$interface FI_SOCKETS_IFACE=$interface
    export LD_PRELOAD=/usr/local/lib/scmt/mpich-finalize.so
    exec "$@"'

launch_command() {
    # Deals the ranks out like cards, so that three ranks use three boards.
    local members member round hosts=() dealt=-1
    IFS=, read -ra members <<<"$2"
    for ((round = 1; dealt < ${#hosts[@]}; round++)); do
        dealt=${#hosts[@]}
        for member in "${members[@]}"; do
            ((${member#*:} < round)) || hosts+=("${member%:*}")
        done
    done
    # The others call back by the cluster's name for this host, which on the master is not its own.
    launch=(mpirun.mpich -n "$1" -launcher ssh -localhost "${hosts[0]}"
        -hosts "$(IFS=, && echo "${hosts[*]}")" sh -c "$on_cluster_interface" rank)
}

# mpirun_command HOST:CORES,...: sets launch, to which the user's own options are added.
mpirun_command() {
    launch=(mpirun.mpich -launcher ssh -localhost "${1%%:*}" -hosts "$1" -genv LD_PRELOAD /usr/local/lib/scmt/mpich-finalize.so)
}

# launch_in_job RANKS: Slurm says where.
launch_in_job() {
    launch=(mpirun.mpich -n "$1" -launcher slurm -localhost "$SLURMD_NODENAME" sh -c "$on_cluster_interface" rank)
}
