#!/bin/bash
# When the package is removed, the lists still have the roots and the images, so they stay.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/folders.sh"

remove_unit scmt-tftp.service scmt-roots.service
rm -rf "$exports" /usr/local/lib/scmt/mount-roots "$netboot/tftp"
! has_command exportfs || exportfs -ra || true
for root in "$netboot"/roots/*; do
    unmount_root "$root"
done
delete_unlisted
[[ ! -d $netboot/roots ]] || chgrp root "$netboot/roots"
! id scmt-tftp &>/dev/null || userdel scmt-tftp
