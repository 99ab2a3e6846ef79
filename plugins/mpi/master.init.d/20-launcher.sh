#!/bin/bash
source "$SCMT_LIB"

as_user mpiuser put_file /cluster/home/mpiuser/.mpi/launcher.sh <"$SCMT_DIR/files/launcher.sh"
as_user mpiuser put_file /cluster/home/mpiuser/.mpi/flavours.sh <"$SCMT_DIR/files/flavours.sh"
