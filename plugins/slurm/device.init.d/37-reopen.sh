#!/bin/bash
# Slurm's own HealthCheckProgram would mark a node as silent whenever it misses a check.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

put_program files/{reopen-node,report-missing-jobs}.sh
put_unit templates/scmt-slurm-reopen.{service,timer}
start_service scmt-slurm-reopen.timer
