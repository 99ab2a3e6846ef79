# shellcheck shell=bash disable=SC2034
# images/ID has the vendor's files in root/ and SCMT's in layer/. roots/ID has a node's changes in upper/, and their sum in root/.

netboot=/var/lib/scmt/netboot
exports=/etc/exports.d/scmt-netboot.exports

# The NFS server may keep a file open for a while.
unmount_root() {
    ! mountpoint --quiet "$1/root" || umount --lazy "$1/root"
}
