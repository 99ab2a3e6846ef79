# shellcheck shell=bash disable=SC2034
# launch_command RANKS HOST:CORES,...: sets launch. Written by SCMT; edits are overwritten.
launch_command() {
    # Unbound ranks leave every core to their OpenMP threads.
    launch=(mpirun.openmpi -n "$1" --host "$2" --map-by node --oversubscribe --bind-to none)
    local name
    for name in "${!OMP_@}"; do
        launch+=(-x "$name")
    done
}

# launch_in_job RANKS: Slurm says where. The job may be any user's, so it is told of mpiuser's parameters.
launch_in_job() {
    launch=(env OMPI_MCA_mca_base_param_files=/cluster/home/mpiuser/.openmpi/mca-params.conf
        mpirun.openmpi -n "$1" --oversubscribe --bind-to none)
    ((UID)) || launch+=(--allow-run-as-root)
}
