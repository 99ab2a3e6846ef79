#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/nfs.sh"

put_file /etc/hostname <<<"$SCMT_NODE_NAME"
# The stamp names the node's id, which "scmt renumber" changes.
read -r cluster id serial </var/lib/scmt/stamp
[[ $id == "$SCMT_NODE_ID" ]] || put_file /var/lib/scmt/stamp <<<"$cluster $SCMT_NODE_ID $serial"

# cloud-init would bring back the image's name at the next boot.
if [[ -d /etc/cloud/cloud.cfg.d ]]; then
    put_file /etc/cloud/cloud.cfg.d/99-scmt.cfg <<<$'# Written by SCMT.\npreserve_hostname: true'
fi

[[ $HOSTNAME != "$SCMT_NODE_NAME" ]] || exit 0
leave_nfs && must_reboot=false || must_reboot=true
hostname "$SCMT_NODE_NAME"
if $must_reboot; then
    detach systemctl reboot
    run_again
fi
