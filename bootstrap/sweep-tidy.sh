#!/bin/bash
# sweep-tidy.sh SWEEP: deletes, as its user, what the workers of a sweep left on this node.
[[ ! -e /run/scmt-policy ]] || read -r _ directory </run/scmt-policy
for place in /var/tmp "${directory:-/var/tmp}"; do
    for folder in "$place/scmt-sweep-$1".*"-$UID"; do
        [[ ! -L $folder && -O $folder ]] || continue
        chmod -R u+rwX "$folder"
        rm -rf --one-file-system "$folder"
    done
done
