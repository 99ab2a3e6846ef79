#!/bin/bash
# It starts once the nodes are listed.
source "$SCMT_LIB"

install -d -o slurm -g slurm /var/lib/slurm/slurmctld
put_drop_in slurmctld.service templates/controller.conf
follow_lease slurmctld.service
put_template templates/logrotate /etc/logrotate.d/scmt-slurm
