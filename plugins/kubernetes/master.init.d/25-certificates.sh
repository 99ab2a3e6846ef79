#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/master.sh"

export api_address=${SCMT_SETTING_SERVICE_NETWORK%.0/16}.1
put_file "$SCMT_STATE_DIR/networks" <<<"$SCMT_SETTING_POD_NETWORK $SCMT_SETTING_SERVICE_NETWORK"
put_program templates/renew-certificates.sh
"$kube_home/renew-certificates"
put_unit templates/scmt-kube-certificates.service templates/scmt-kube-certificates.timer
start_service scmt-kube-certificates.timer
