#!/bin/bash
# What slurm.conf and slurmd's unit name.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

put_program files/choose-enforcement.sh files/end-jobs.sh files/processes.sh files/prolog.sh files/epilog.sh \
    files/task-prolog.sh files/task-epilog.sh
put_file /usr/local/bin/srun 755 <"$SCMT_DIR/files/srun.sh"
