# shellcheck shell=sh
# Written by SCMT; edits are overwritten. Part of Slurm's task prolog.
[ "${OMPI_MCA_mca_base_param_files-}" ] ||
    echo "export OMPI_MCA_mca_base_param_files=$HOME/.openmpi/mca-params.conf,/cluster/home/mpiuser/.openmpi/mca-params.conf"
