#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR_MPI/steps.sh"

remove_commands openmpi
leaves_pair || as_user mpiuser rm -f "$mpi_home/.openmpi/mca-params.conf"
