#!/bin/bash
# Runs that were started by hand. Slurm tells of its own.
source "$SCMT_LIB"
source "$SCMT_DIR/steps.sh"

for process in $(launchers orted orterun prted prterun hydra_pmi_proxy mpiexec.hydra); do
    grep -qsz ^SLURM_JOB_ID= "/proc/$process/environ" || stat --format 'an MPI run of %U' "/proc/$process" 2>/dev/null || true
done | sort -u
