#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/steps.sh"

link_commands files/command.sh mpirun mpiexec
