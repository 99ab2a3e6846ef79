#!/bin/bash
# A user's pods may fill as much of /cluster as the user.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/users.sh"

put_program templates/stop-pods.sh
kubernetes_users | awk -v stop="$kube_home/stop-pods" '$3 == "present" { print $5, stop }' | put_file "$SCMT_STATE_DIR/disk-shares"
# It would see a new UID only after five minutes.
! is_running scmt-disk-shares.service || restart_service scmt-disk-shares.service
