# shellcheck shell=bash
# The one image that both machines start from: a folder with kernel, initramfs and root.ext4.
# Packages are unpacked natively. Only their scripts run under emulation.

RECIPE=$LAB_SOURCE/arm/image
ROOT_MB=2048

image_path() {
    echo "$ARM/image-$ARCHITECTURE-$(cat "$RECIPE"/{"$ARCHITECTURE".txt,configure.sh,init} \
        "$LAB_SOURCE"/images/{board.sh,dpkg.cfg} "${BASH_SOURCE[0]}" - <<<"$SUITE" | digest)"
}

# image_download WORKSHOP: fills debs/, spare/ and kernel-debs/, and extracts busybox into bootstrap/.
image_download() {
    local list=$RECIPE/$ARCHITECTURE.txt packages spare kernel_suite kernel
    packages=$(sed 's/#.*//' "$list" | xargs)
    spare=$(sed -n 's/^# spare: //p' "$list")
    read -r kernel_suite kernel < <(sed -n 's/^# kernel: //p' "$list")
    machine_apt_settings >"$1/apt.conf"
    mkdir -p "$1"/{debs,spare,kernel-debs}/partial
    local fetch="APT_CONFIG=\$MMDEBSTRAP_APT_CONFIG apt-get --yes --download-only -o APT::Sandbox::User=root"
    local extract=(unshare --mount mmdebstrap --mode=root --variant=extract --architectures="$ARCHITECTURE"
        --include=busybox-static --aptopt="$1/apt.conf")
    quietly "${extract[@]}" \
        --extract-hook="$fetch -o Dir::Cache::Archives=$1/debs install '?essential' $packages" \
        --extract-hook="cd $1/spare && for package in $spare; do $fetch download \$package; done" \
        "$SUITE" "$1/bootstrap"
    quietly "${extract[@]}" --extract-hook="$fetch -o Dir::Cache::Archives=$1/kernel-debs install $kernel" \
        "$kernel_suite" "$1/kernel-bootstrap" http://deb.debian.org/debian
}

# image_set_preinst_aside DEB FOLDER: dpkg would run that script while it unpacks.
image_set_preinst_aside() {
    local script control=${1%/*}/control.tar old
    script=$2/$(dpkg-deb --field "$1" Package)
    if ! dpkg-deb --info "$1" preinst >"$script" 2>/dev/null; then
        rm "$script"
        return
    fi
    chmod +x "$script"
    dpkg-deb --ctrl-tarfile "$1" | tar --delete ./preinst >"$control"
    old=$(ar t "$1" | grep ^control)
    ar rb "$old" "$1" "$control"
    ar d "$1" "$old"
}

# image_unpack WORKSHOP
image_unpack() {
    local root=$1/root name deb excludes merged=(bin lib sbin)
    mkdir -p "$root"/{build/preinst,etc/dpkg/dpkg.cfg.d,var/lib/dpkg}
    [[ $ARCHITECTURE != amd64 ]] || merged+=(lib64)
    for name in "${merged[@]}"; do
        mkdir -p "$root/usr/$name"
        ln -s "usr/$name" "$root/$name"
    done
    for deb in "$1"/debs/*.deb; do
        image_set_preinst_aside "$deb" "$root/build/preinst"
    done
    cp "$LAB_SOURCE/images/dpkg.cfg" "$root/etc/dpkg/dpkg.cfg.d/lab"
    mapfile -t excludes < <(sed -n 's/^[a-z]/--&/p' "$LAB_SOURCE/images/dpkg.cfg")
    # The machine's root is read-only meanwhile, so that no link in a package leads dpkg there.
    # shellcheck disable=SC2016
    quietly unshare --mount sh -ec 'mount --bind "$0" "$0"; mount -o remount,bind,ro /; exec "$@"' "$root" \
        dpkg --root="$root" --log=/dev/null --force-architecture --force-depends --no-triggers \
        "${excludes[@]}" --unpack "$1"/debs/*.deb
    # Scripts read the settings of essential packages, configured or not.
    while IFS= read -r -d '' name; do
        cp --archive "$name" "${name%.dpkg-new}"
    done < <(find "$root/etc" -name '*.dpkg-new' -print0)
    install "$RECIPE/configure.sh" "$LAB_SOURCE/images/board.sh" "$root/build/"
    # For tests, which have no apt.
    cp -r "$1/spare" "$root/var/spare-packages"
}

# image_add_kernel WORKSHOP: not as a package, which would run initramfs-tools.
image_add_kernel() {
    local version module initramfs=$1/initramfs
    dpkg-deb --extract "$1"/kernel-debs/linux-image-[0-9]*.deb "$1/linux"
    version=$(ls "$1/linux/lib/modules")
    rm -r "$1/linux/lib/modules/$version"/kernel/{sound,drivers/{gpu,media,net/{ethernet,wireless}}}
    mkdir -p "$1/root/boot"
    cp "$1/linux/boot/"{vmlinuz,config}-"$version" "$1/root/boot/"
    mv "$1/linux/boot/vmlinuz-$version" "$1/image/kernel"
    mkdir -p "$1/root/lib/modules" "$initramfs"/{bin,dev,modules,root}
    mv "$1/linux/lib/modules/$version" "$1/root/lib/modules/"
    depmod --basedir "$1/root" "$version"

    while read -r module; do
        cp "$module" "$initramfs/modules/"
        echo "${module##*/}"
    done < <(modprobe --config /dev/null --dirname "$1/root" --set-version "$version" --show-depends \
        --all virtio_pci virtio_mmio virtio_blk crc32c_generic ext4 |
        awk '$1 == "insmod" && !seen[$2]++ { print $2 }') >"$initramfs/modules/order"
    install "$1/bootstrap/bin/busybox" "$initramfs/bin/"
    install "$RECIPE/init" "$initramfs/"
    (cd "$initramfs" && find . | cpio --quiet --create --format=newc) >"$1/image/initramfs"
}

# image_configure WORKSHOP
image_configure() {
    quietly mke2fs -t ext4 -d "$1/root" "$1/image/root.ext4" "${ROOT_MB}M"
    qemu_command "$1/image" "$1/image/root.ext4" "lab_root=/dev/vda lab_init=/build/configure.sh panic=-1"
    timeout --foreground 7200 "${QEMU[@]}" -nic none -no-reboot -serial "file:$1/console.log" </dev/null
    grep -q '^The image is configured' "$1/console.log" ||
        die "the $ARCHITECTURE packages could not be configured; see $1/console.log"
}

# Builds the image if need be.
image_build() {
    local image workshop=$ARM/workshop
    image=$(image_path)
    [[ ! -d $image ]] || return 0
    require_room 1500 6000
    say "building the $ARCHITECTURE image (once, several minutes)"
    rm -rf --one-file-system "$ARM/image-$ARCHITECTURE"-* "$workshop"
    mkdir -p "$workshop/image"
    image_download "$workshop"
    image_unpack "$workshop"
    image_add_kernel "$workshop"
    image_configure "$workshop"
    mv "$workshop/image" "$image"
    rm -rf --one-file-system "$workshop"
}
