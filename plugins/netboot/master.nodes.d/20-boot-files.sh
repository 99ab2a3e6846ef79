#!/bin/bash
# Gives each board its folder on the TFTP server. The kernel is a link into the node's own root, so it follows an upgrade.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/folders.sh"
shopt -s nullglob

tftp=$netboot/tftp

# fill FOLDER MAC ROOT IMAGE
fill() {
    local arguments="root=/dev/nfs nfsroot=$SCMT_MASTER_IP:$3,v3,tcp rw ip=dhcp BOOTIF=01-${2//:/-} panic=30"
    cp --link "$tftp/boot.scr.uimg" "$4"/loaders/* "$1/"
    if grep -qx 'platform raspberry-pi' "$4/facts"; then
        # The firmware looks in a folder named after its serial number first, and then here.
        find "$3/boot/firmware/" -mindepth 1 -maxdepth 1 ! -type l ! -name '.*' ! -name cmdline.txt ! -name bootcode.bin -exec ln -sf --target-directory "$1" {} +
        put_file "$1/cmdline.txt" <<<"console=serial0,115200 console=tty1 $arguments rootwait cgroup_enable=memory"
        return
    fi
    ln -s --target-directory "$1" "$3"/boot/scmt/{vmlinuz,initrd.img,dtbs}
    put_file "$1/grub/grub.cfg" <"$tftp/grub/grub.cfg"
    printf '%s\n' "linux /vmlinuz $arguments" 'initrd /initrd.img' boot | put_file "$1/grub/node.cfg"
    printf '%s\n' 'default scmt' 'label scmt' 'kernel vmlinuz' 'initrd initrd.img' 'fdtdir dtbs' "append $arguments" | put_file "$1/pxelinux.cfg/default"
}

declare -A kept
while read -r _ _ mac id image role _; do
    [[ $role == current && -d $netboot/images/$image ]] || continue
    folder=$tftp/${mac//:/-}
    kept[$folder]=1
    # The folder of a board that is booting must stay as it is.
    grep -qsx "$id $SCMT_MASTER_IP" "$folder/.root" && continue
    rm -rf "$folder.new"
    mkdir "$folder.new"
    fill "$folder.new" "$mac" "$netboot/roots/$id/root" "$netboot/images/$image"
    put_file "$folder.new/.root" 600 <<<"$id $SCMT_MASTER_IP"
    rm -rf "$folder"
    mv "$folder.new" "$folder"
done <"$SCMT_ROOTS_FILE"

# With an empty folder, a node that tries the network first finds nothing to wait for, and goes on to its card.
while read -r _ _ mac _; do
    folder=$tftp/${mac//:/-}
    [[ ${kept[$folder]-} ]] || { rm -rf "$folder" && mkdir "$folder"; }
    kept[$folder]=1
done <"$SCMT_NODES_FILE"
for folder in "$tftp"/??-*; do
    [[ ${kept[$folder]-} ]] || rm -rf "$folder"
done

# What a new board runs while it waits for its root.
rm -f "$tftp"/{*.efi,bootcode.bin}
while read -r image _ offered _; do
    for file in "$netboot/images/$image"/loaders/*; do
        [[ $offered != true ]] || ln -f "$file" "$tftp/"
    done
done <"$SCMT_IMAGES_FILE"
