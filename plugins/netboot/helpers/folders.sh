# shellcheck shell=bash disable=SC2034
# images/ID has the vendor's files in root/ and SCMT's in layer/. roots/ID has a node's changes in upper/, and their sum in root/.

netboot=/var/lib/scmt/netboot
exports=/etc/exports.d/scmt-netboot.exports

# delete_unlisted: deletes the roots and the images that the cluster no longer has.
delete_unlisted() {
    local path name
    for path in "$netboot"/roots/*; do
        if [[ -d $path ]] && ! grep -qF "${path##*/}" "$SCMT_ROOTS_FILE"; then
            unmount_root "$path"
            rm -rf --one-file-system "$path"
        fi
    done
    for path in "$netboot"/images/*; do
        name=${path##*/}
        # One that is being unpacked has another name, and is deleted by its own step.
        [[ $name == *.* ]] || grep -qF "$name" "$SCMT_IMAGES_FILE" || rm -rf --one-file-system "$path"
    done
}

# The NFS server may keep a file open for a while.
unmount_root() {
    ! mountpoint --quiet "$1/root" || umount --lazy "$1/root"
}
