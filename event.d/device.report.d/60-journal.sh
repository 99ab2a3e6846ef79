#!/bin/bash
source "$SCMT_LIB"

journalctl --quiet --no-hostname --boot --lines 70 --unit 'scmt*' --unit cluster.mount --unit slurmd --unit slurmctld | cut -c -200
