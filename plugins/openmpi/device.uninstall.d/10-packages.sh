#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR_MPI/steps.sh"

stop_ranks orted orterun prted prterun
remove_packages openmpi-bin libopenmpi-dev
align_alternatives
rm -f /usr/local/lib/scmt/task-prolog.d/openmpi.sh
