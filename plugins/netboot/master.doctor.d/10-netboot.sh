#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/folders.sh"

for unit in scmt-tftp nfs-server; do
    is_running $unit.service || finding "$unit.service is not running, so no board can boot from the network." "See: journalctl -u $unit"
done
while read -r name _ _ id _ role _; do
    [[ $role != current ]] || mountpoint --quiet "$netboot/roots/$id/root" || finding "The root of $name is not mounted." "See: scmt image list, scmt log master"
done <"$SCMT_ROOTS_FILE"
