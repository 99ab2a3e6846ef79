# shellcheck shell=sh
# Written by SCMT; edits are overwritten. Part of Slurm's task prolog.
[ "${OMPI_MCA_mca_base_param_files-}" ] ||
    echo "export OMPI_MCA_mca_base_param_files=$HOME/.openmpi/mca-params.conf,/cluster/home/mpiuser/.openmpi/mca-params.conf"
# Open MPI 5's launcher does not follow that.
[ "${OMPI_MCA_oob_tcp_if_include-}" ] || echo 'export OMPI_MCA_oob_tcp_if_include={{SCMT_NETWORK}}'
