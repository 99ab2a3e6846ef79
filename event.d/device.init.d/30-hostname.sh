#!/bin/bash
source "$SCMT_LIB"

put_file /etc/hostname <<<"$SCMT_NODE_NAME"
hostname "$SCMT_NODE_NAME"
# The stamp names the node's id, which "scmt renumber" changes.
read -r cluster id serial </var/lib/scmt/stamp
[[ $id == "$SCMT_NODE_ID" ]] || put_file /var/lib/scmt/stamp <<<"$cluster $SCMT_NODE_ID $serial"

# cloud-init would bring back the image's name and host list at the next boot.
if [[ -d /etc/cloud/cloud.cfg.d ]]; then
    put_file /etc/cloud/cloud.cfg.d/99-scmt.cfg <<<$'# Written by SCMT.\npreserve_hostname: true\nmanage_etc_hosts: false'
    sed --in-place --regexp-extended 's/^([[:space:]]*- update[-_]etc[-_]hosts)/# SCMT keeps the hosts: \1/' /etc/cloud/cloud.cfg
fi
