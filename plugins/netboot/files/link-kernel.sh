#!/bin/sh
# link-kernel VERSION: names the kernel that the master serves to this node. Written by SCMT.
set -e
links=${TARGET-}/boot/scmt

mkdir -p "$links"
ln -sfn "../vmlinuz-$1" "$links/vmlinuz"
ln -sfn "../initrd.img-$1" "$links/initrd.img"
# Armbian keeps its device trees in /boot.
if [ -e "${ROOT-}/boot/dtb" ]; then
    ln -sfn ../dtb "$links/dtbs"
else
    ln -sfn "../../usr/lib/linux-image-$1" "$links/dtbs"
fi
[ -n "${ROOT-}" ] || chmod go+r "/boot/vmlinuz-$1" "/boot/initrd.img-$1" || true
