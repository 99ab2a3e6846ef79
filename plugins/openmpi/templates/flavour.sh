# shellcheck shell=bash disable=SC2034
# Other users are told of mpiuser's parameters, without which Open MPI tries every network.
# Open MPI 5's launcher does not follow the first.
parameters=(OMPI_MCA_mca_base_param_files=/cluster/home/mpiuser/.openmpi/mca-params.conf 'OMPI_MCA_oob_tcp_if_include={{SCMT_NETWORK}}')

# launch_command RANKS HOST:CORES,...: sets launch. Written by SCMT; edits are overwritten.
launch_command() {
    # Unbound ranks leave every core to their OpenMP threads.
    launch=(mpirun.openmpi -n "$1" --host "$2" --map-by node --oversubscribe --bind-to none)
    [[ $HOME == /cluster/home/mpiuser ]] || launch=(env "${parameters[@]}" "${launch[@]}")
    local name
    for name in "${!OMP_@}"; do
        launch+=(-x "$name")
    done
}

# mpirun_command HOST:CORES,...: sets launch, to which the user's own options are added.
mpirun_command() {
    launch=(env "${parameters[@]}" mpirun.openmpi --host "$1")
}

# launch_in_job RANKS: Slurm says where.
launch_in_job() {
    launch=(env "${parameters[@]}" mpirun.openmpi -n "$1" --map-by node --oversubscribe --bind-to none)
    ((UID)) || launch+=(--allow-run-as-root)
}
