#!/bin/bash
# The master needs no compiler of its own: these run on a member, whatever the master's architecture.
source "$SCMT_LIB"
source "$SCMT_DIR/steps.sh"

put_file /usr/local/lib/scmt/mpi-on-master </dev/null
link_commands files/command.sh mpirun mpiexec mpicc mpicxx mpic++ mpif77 mpif90 mpifort make
