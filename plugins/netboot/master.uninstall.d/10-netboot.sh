#!/bin/bash
# Runs when the last image is removed, and when the package is. In that case the roots and the images stay.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/folders.sh"

remove_unit scmt-tftp.service scmt-roots.service
rm -rf "$exports" /usr/local/lib/scmt/mount-roots "$netboot/tftp"
! has_command exportfs || exportfs -ra || true
for root in "$netboot"/roots/*; do
    if [[ -e /run/scmt-removing ]]; then unmount_root "$root"; else drop_root "$root"; fi
done
# An image that is being unpacked has a dot in its name.
[[ -e /run/scmt-removing ]] || find "$netboot/images" -mindepth 1 -maxdepth 1 ! -name '*.*' -exec rm -rf --one-file-system {} + || true
[[ ! -d $netboot/roots ]] || chgrp root "$netboot/roots"
! id scmt-tftp &>/dev/null || userdel scmt-tftp
