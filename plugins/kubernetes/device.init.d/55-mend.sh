#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

put_program templates/mend.sh
put_unit templates/scmt-kube-mend.service templates/scmt-kube-mend.timer
start_service scmt-kube-mend.timer
