# shellcheck shell=bash disable=SC2034
# images/ID has the vendor's files in root/ and SCMT's in layer/. roots/ID has a node's changes in upper/, and their sum in root/.

netboot=/var/lib/scmt/netboot
exports=/etc/exports.d/scmt-netboot.exports

# The NFS server may keep a file open for a while.
unmount_root() {
    ! mountpoint --quiet "$1/root" || umount --lazy "$1/root"
}

# A root that only a restore has made unknown keeps its files, because nobody has asked to delete them.
drop_root() {
    unmount_root "$1"
    if [[ -e $1/before-restore && -d $1/own/upper ]]; then
        install -d -m 700 "$netboot/set-aside"
        mv --backup=numbered --no-target-directory "$1/own/upper" "$netboot/set-aside/${1##*/}"
    fi
    rm -rf --one-file-system "$1"
}
