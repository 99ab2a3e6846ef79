#!/bin/bash
# Behind mpirun on every host, and behind mpicc, make and their kin on the master. Written by SCMT; edits are overwritten.
name=${0##*/} folder=/cluster/home/mpiuser/.mpi
is_master() { [[ -e /usr/local/lib/scmt/mpi-on-master && ! ${SLURM_JOB_ID-}${SCMT_MPI_MEMBER-} ]]; }

# The owner's own work on the master is left to the master's own programs.
if is_master && [[ -x /usr/bin/$name && $(pwd -P)/ != /cluster/* ]] || [[ ! -e $folder/flavours.sh ]]; then
    exec "/usr/bin/$name" "$@"
fi
# shellcheck source=SCRIPTDIR/flavours.sh
source "$folder/flavours.sh"

if [[ $name == mpirun || $name == mpiexec ]]; then
    flavour=$(flavour_of "$@")
    ! is_master || exec bash "$folder/launcher.sh" "$flavour" mpirun "$@"
    SCMT_MPI=$flavour exec "/usr/bin/mpirun.$flavour" "$@"
fi
! is_master || exec bash "$folder/launcher.sh" "$(flavour_of)" build "$name" "$@"
exec "/usr/bin/$name" "$@"
