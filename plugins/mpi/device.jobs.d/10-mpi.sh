#!/bin/bash
# Also the runs inside Slurm's jobs, since uninstalling an MPI ends those too.
source "$SCMT_LIB"
source "$SCMT_DIR/steps.sh"

for process in $(launchers orted orterun prted prterun hydra_pmi_proxy mpiexec.hydra); do
    stat --format 'an MPI run of %U' "/proc/$process" 2>/dev/null || true
done | sort -u
