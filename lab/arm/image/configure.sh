#!/bin/bash
# Process 1 of the machine that builds the image: runs the scripts of the unpacked packages.
set -euo pipefail
export PATH=/usr/sbin:/usr/bin HOME=/root DEBIAN_FRONTEND=noninteractive
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t tmpfs tmpfs /run
ln -s /proc/self/fd /dev/fd

# preinst PACKAGE...
preinst() {
    local package
    for package; do
        DPKG_MAINTSCRIPT_PACKAGE=$package DPKG_MAINTSCRIPT_NAME=preinst DPKG_MAINTSCRIPT_ARCH=$(dpkg --print-architecture) \
            DPKG_ROOT='' DPKG_ADMINDIR=/var/lib/dpkg "/build/preinst/$package" install
        rm "/build/preinst/$package"
    done
}

printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d
chmod +x /usr/sbin/policy-rc.d
# These take minutes, for what no test uses: Python's byte code and the web's certificates.
skipped=(/usr/bin/py3compile /usr/lib/python3.11/py_compile.py /usr/sbin/update-ca-certificates)
install -m 755 /dev/null /run/nothing
echo '#!/bin/sh' >/run/nothing
for program in "${skipped[@]}"; do
    mount --bind /run/nothing "$program"
done

# What every other script takes for granted.
ln -s mawk /usr/bin/awk
preinst base-passwd
dpkg --force-depends --configure base-passwd
dpkg --force-depends --configure base-files
mapfile -t packages < <(ls /build/preinst)
preinst "${packages[@]}"
dpkg --force-depends --configure dpkg libc6 perl-base mawk debconf
dpkg --configure --pending

umount "${skipped[@]}"

# For network boot. The machines' own initramfs is another, which knows no NFS.
if command -v mkinitramfs; then
    version=$(ls /lib/modules)
    printf '%s\n' virtio_mmio virtio_net nfsv3 >>/etc/initramfs-tools/modules
    printf '%s\n' MODULES=list BUSYBOX=n COMPRESS=gzip COMPRESSLEVEL=1 >/etc/initramfs-tools/conf.d/lab
    mkinitramfs -o "/boot/initrd.img-$version" "$version"
fi

bash /build/board.sh "$(source /etc/os-release && echo "$VERSION_CODENAME")"
# Starting these is SCMT's work.
systemctl disable isc-dhcp-server approx.socket nfs-server nfs-blkmap nftables
[[ ! -e /usr/sbin/kea-dhcp4 ]] || systemctl disable kea-dhcp4-server
[[ ! -e /usr/sbin/mfsmaster ]] || systemctl disable moosefs-master moosefs-metalogger moosefs-chunkserver
# These would fall due when a board's clock is put right, and take its one slow core.
systemctl mask dpkg-db-backup.timer e2scrub_all.timer e2scrub_reap.service fstrim.timer

rm -r /usr/sbin/policy-rc.d /build
# A new program, because a deleted script that is still open keeps the disk busy.
exec sh -ec 'mount -o remount,ro /; echo "The image is configured."; echo o >/proc/sysrq-trigger; sleep infinity'
