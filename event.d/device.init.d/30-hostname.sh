#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/nfs.sh"

# The stamp names the node's id, which "scmt renumber" changes.
read -r cluster id serial </var/lib/scmt/stamp
last_name=$(cat "$SCMT_STATE_DIR/name" 2>/dev/null) || last_name=$SCMT_NODE_NAME
must_reboot=false
if [[ $id != "$SCMT_NODE_ID" || $last_name != "$SCMT_NODE_NAME" ]]; then
    leave_nfs || must_reboot=true
fi

put_file /etc/hostname <<<"$SCMT_NODE_NAME"
if has_command hostname; then
    hostname "$SCMT_NODE_NAME"
else
    hostnamectl set-hostname "$SCMT_NODE_NAME"
fi
put_file "$SCMT_STATE_DIR/name" <<<"$SCMT_NODE_NAME"
[[ $id == "$SCMT_NODE_ID" ]] || put_file /var/lib/scmt/stamp <<<"$cluster $SCMT_NODE_ID $serial"

# cloud-init would bring back the image's name at the next boot.
if [[ -d /etc/cloud/cloud.cfg.d ]]; then
    put_file /etc/cloud/cloud.cfg.d/99-scmt.cfg <<<$'# Written by SCMT.\npreserve_hostname: true'
fi

if $must_reboot; then
    detach systemctl reboot
    run_again
fi
