#!/bin/bash
# What slurm.conf and slurmd's unit name.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

# Release 0.1 gave a job 1 MB for each core. That must not become the limit of one that still runs here.
if [[ -e /etc/slurm/scmt-task-prolog && ! -e $programs/prolog ]]; then
    touch /run/scmt-jobs-without-memory
    detach bash -c "while squeue -h -a -w $SCMT_NODE_NAME -o %m | grep -qx 1M || ! scontrol ping; do sleep 10; done >/dev/null
        sleep 20; rm /run/scmt-jobs-without-memory; systemctl try-restart slurmd.service"
fi

put_program files/choose-enforcement.sh files/end-jobs.sh files/processes.sh files/prolog.sh files/epilog.sh files/task-epilog.sh
put_file /etc/slurm/scmt-task-prolog 755 <"$SCMT_DIR/files/task-prolog.sh"
put_file /usr/local/bin/srun 755 <"$SCMT_DIR/files/srun.sh"
