#!/bin/bash
source "$SCMT_LIB"

put_template templates/task-prolog.sh /usr/local/lib/scmt/task-prolog.d/openmpi.sh
