# shellcheck shell=bash disable=SC2154 # The step sets work.
# Builds Debian through the package cache.

build_debian() {
    local architecture=$SCMT_IMAGE_ARCHITECTURE server path cached packages
    [[ $SCMT_IMAGE_LOCATION =~ ^(https?://[^/]+)(/.*) ]]
    server=${BASH_REMATCH[1]/:\/\//_} path=${BASH_REMATCH[2]}
    cached=http://$SCMT_MASTER_IP:9999/${server/:/_}$path
    install_packages mmdebstrap debian-archive-keyring arch-test
    if ! arch-test "$architecture" >/dev/null; then
        install_packages qemu-user-static
    fi
    packages=systemd,systemd-sysv,systemd-timesyncd,dbus,udev,openssh-server,sudo,iproute2,netbase,procps,nfs-common,ca-certificates
    packages+=,initramfs-tools,linux-image-${architecture/armhf/armmp},grub-efi-${architecture/armhf/arm}-bin
    # shellcheck disable=SC2016 # mmdebstrap gives each hook the new root as $1.
    stage "Building Debian $SCMT_IMAGE_SUITE" 900000000 mmdebstrap --mode=root --variant=apt --architectures="$architecture" --include="$packages" \
        --setup-hook='mkdir -p "$1/etc/initramfs-tools/conf.d" && echo MODULES=netboot >"$1/etc/initramfs-tools/conf.d/scmt"' \
        --customize-hook='rm -f "$1"/etc/ssh/ssh_host_* && echo debian >"$1/etc/hostname" && echo "127.0.0.1 localhost" >"$1/etc/hosts"' \
        "$SCMT_IMAGE_SUITE" "$work/root" "$cached" ||
        fail "The build failed: $(grep -m 1 '^E: ' "$work/errors")"
}
