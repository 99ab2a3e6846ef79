#!/bin/bash
# Mounts each node's root on its image. Written by SCMT; edits are overwritten.
set -uo pipefail
shopt -s nullglob

status=0
for root in /var/lib/scmt/netboot/roots/*; do
    image=/var/lib/scmt/netboot/images/$(<"$root/image")
    if [[ ! -d $image ]] || mountpoint --quiet "$root/root"; then continue; fi
    # nosuid and nodev protect the master. The node mounts its root with options of its own.
    mount --types overlay scmt-root "$root/root" --options \
        "nosuid,nodev,index=on,nfs_export=on,redirect_dir=on,metacopy=off,lowerdir=$image/layer:$image/root,upperdir=$root/own/upper,workdir=$root/own/work" || status=1
done
exit "$status"
