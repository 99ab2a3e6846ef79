#!/bin/bash
# It starts once the nodes are listed.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

install -d -o slurm -g slurm /var/lib/slurm/slurmctld
put_file /etc/slurm/job_submit.lua <"$SCMT_DIR/files/job_submit.lua"
put_file /etc/slurm/jobcomp.lua <"$SCMT_DIR/files/jobcomp.lua"
put_file /usr/local/bin/srun 755 <"$SCMT_DIR/files/srun.sh"
[[ -e /etc/slurm/scmt-enforcement.conf ]] || bash "$SCMT_DIR/files/choose-enforcement.sh"
[[ -e /etc/slurm/scmt-job-ids.conf ]] || echo FirstJobId=1 >/etc/slurm/scmt-job-ids.conf
put_program files/{controller-state,recover-controller}.sh
put_unit templates/scmt-slurm-{state.service,sync.path,sync.service}
put_drop_in slurmctld.service templates/controller.conf
follow_lease slurmctld.service
# A pair may begin or end while the controller runs.
if [[ ! $SCMT_PEER_IP ]]; then
    systemctl stop scmt-slurm-state.service
elif is_running slurmctld.service; then
    restart_service scmt-slurm-state.service
fi
put_template templates/logrotate /etc/logrotate.d/scmt-slurm
