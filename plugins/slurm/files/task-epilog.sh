#!/bin/sh
# Written by SCMT; edits are overwritten. Slurm tries for only an hour to report a job's end, and then takes the job
# for lost. So the report waits for the master.
while [ -z "${SLURM_STEP_ID-}" ] && [ -e /run/scmt-watchdog/master-lost ]; do
    /bin/sleep 1
done
