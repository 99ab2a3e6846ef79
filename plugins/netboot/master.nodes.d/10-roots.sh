#!/bin/bash
# Exports each root to its node alone. It runs again when SCMT_IMAGES_FILE shows that an image is back after a restore.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/folders.sh"

# Deletes the roots and the images that the cluster no longer has.
delete_unlisted() {
    local path name
    for path in "$netboot"/roots/*; do
        if [[ -d $path ]] && ! grep -qF "${path##*/}" "$SCMT_ROOTS_FILE"; then
            drop_root "$path"
        fi
    done
    for path in "$netboot"/images/*; do
        name=${path##*/}
        # One that is being unpacked has another name, and is deleted by its own step.
        [[ $name == *.* ]] || grep -qF "$name" "$SCMT_IMAGES_FILE" || rm -rf --one-file-system "$path"
    done
}

lines='# Written by SCMT; edits are overwritten.'
while read -r _ _ _ id image role clients; do
    root=$netboot/roots/$id
    if [[ ! -d $root ]]; then
        # The TFTP server follows links into root/, and nobody but root may enter own/.
        install -d -m 700 "$root.new/own"
        mkdir -p "$root.new"/{root,own/{upper,work}}
        echo "$image" >"$root.new/image"
        sync "$root.new/image"
        mv "$root.new" "$root"
    fi
    rm -f "$root/before-restore"
    [[ $role != unused && -d $netboot/images/$image ]] || continue
    for client in ${clients//,/ }; do
        # Each root is a file system of its own, so a forged handle cannot leave it.
        lines+=$'\n'"$root/root $client/32(rw,sync,no_subtree_check,no_root_squash,mountpoint,fsid=$id)"
    done
done <"$SCMT_ROOTS_FILE"

/usr/local/lib/scmt/mount-roots || fail "A root cannot be mounted. $netboot must be on ext4, XFS or Btrfs, and the kernel needs overlayfs."
put_file "$exports" <<<"$lines"
exportfs -ra
delete_unlisted
