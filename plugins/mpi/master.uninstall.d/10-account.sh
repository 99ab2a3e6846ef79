#!/bin/bash
# The home holds people's programs, so it is deleted only with --purge.
source "$SCMT_LIB"
source "$SCMT_DIR/steps.sh"

unlink_commands
remove_account mpiuser
leaves_pair || rm -rf /cluster/home/mpiuser/.mpi
[[ $SCMT_PURGE != true ]] || rm -rf /cluster/home/mpiuser
