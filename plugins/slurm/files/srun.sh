#!/bin/bash
# Stands before Slurm's srun, since each MPI finds its ranks in a way of its own. Written by SCMT; edits are overwritten.
launcher=/cluster/home/mpiuser/.mpi
[[ -e $launcher/flavours.sh ]] || exec /usr/bin/srun "$@"
# shellcheck source=SCRIPTDIR/../../mpi/files/flavours.sh
source "$launcher/flavours.sh"

flavour=$(flavour_of "$@")
way=pmi2
[[ $flavour != openmpi ]] || ! compgen -G '/usr/lib/*/libpmix.so' >/dev/null || way=pmix
# An --mpi of the user's own comes later, and wins.
SCMT_MPI=$flavour exec /usr/bin/srun --mpi="$way" "$@"
