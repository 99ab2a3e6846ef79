#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/folders.sh"

id scmt-tftp &>/dev/null || useradd --system --user-group --no-create-home --shell /usr/sbin/nologin scmt-tftp
install -d "$netboot"
install -d -m 710 -g scmt-tftp "$netboot/roots"
install -d -m 750 -g scmt-tftp "$netboot/tftp"
put_file "$netboot/tftp/grub/grub.cfg" <"$SCMT_DIR/templates/grub.cfg"
mkimage -A arm -T script -C none -d "$SCMT_DIR/templates/u-boot.txt" "$netboot/tftp/boot.scr.uimg" >/dev/null

put_file /usr/local/lib/scmt/mount-roots 755 <"$SCMT_DIR/files/mount-roots.sh"
put_unit templates/scmt-roots.service templates/scmt-tftp.service
follow_lease scmt-tftp.service
start_service scmt-roots.service scmt-tftp.service
systemctl --quiet enable --now nfs-server.service ||
    fail "The NFS server does not start; this kernel may lack it. See: journalctl -u nfs-server"
