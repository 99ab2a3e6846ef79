#!/bin/bash
source "$SCMT_LIB"

grep -q $'\tpresent\t' "$SCMT_USERS_FILE" || exit 0
# Without the package, the service watches the disk instead.
if ! in_container && [[ $(findmnt --noheadings --output FSTYPE --target /cluster) == ext4 ]]; then
    (install_packages quota) || true
fi
put_file /usr/local/lib/scmt/disk-shares 755 <"$SCMT_DIR/helpers/disk-shares.sh"
put_unit templates/scmt-disk-shares.service
start_service scmt-disk-shares.service
