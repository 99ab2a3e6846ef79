#!/bin/bash
source "$SCMT_LIB"

put_file /usr/local/lib/scmt/task-prolog.d/openmpi.sh <"$SCMT_DIR/files/task-prolog.sh"
