#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR_MPI/steps.sh"

measure_speed_up openmpi
