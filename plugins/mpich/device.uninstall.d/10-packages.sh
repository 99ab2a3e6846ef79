#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR_MPI/steps.sh"

stop_ranks hydra_pmi_proxy mpiexec.hydra
remove_packages mpich libmpich-dev
align_alternatives
rm -f /usr/local/lib/scmt/{mpich-finalize.so,task-prolog.d/mpich.sh}
