# shellcheck shell=bash disable=SC2154 # The step sets work.
# What SCMT changes in an image. It lies on top of the vendor's files, so nothing here follows a link of theirs.

# inside PATH: prints the image's regular file, unless a link leads out of the image.
inside() {
    local path
    path=$(realpath --canonicalize-existing --quiet "$work/root/$1") && [[ -f $path && $path == "$(realpath "$work/root")"/* ]] && echo "$path"
}

platform_of_image() {
    local bash
    bash=$(inside usr/bin/bash || inside bin/bash) || true
    [[ $bash && -d $work/root/etc/systemd ]] || fail "It has no Bash or no systemd. An archive must have etc/ and usr/ at its top."
    if inside boot/firmware/config.txt >/dev/null; then
        echo raspberry-pi
        return
    fi
    # The machine field of an ELF header.
    case $(od --address-radix=n --format=x1 --skip-bytes=18 --read-bytes=1 "$bash") in
        ' b7') echo arm64 ;;
        ' 28') echo armhf ;;
        ' 3e') echo amd64 ;;
        *) fail "It is not for arm64, armhf or amd64." ;;
    esac
}

# The initramfs has set the address, and a program that took it down for a moment would lose the root. The rest want a card or a console.
masked_units=(systemd-networkd.{service,socket} {systemd-networkd,NetworkManager}-wait-online.service
    {systemd-resolved,NetworkManager,dhcpcd,networking,ifup@,userconfig,dphys-swapfile,resize2fs_once,rpi-resize,armbian-resize-filesystem}.service)

make_layer() {
    local layer=$work/layer unit script
    put_file "$layer/etc/fstab" <<<'# The root is on the master.'
    put_file "$layer/etc/resolv.conf" <<<"nameserver $SCMT_MASTER_IP"
    # While the master restarts, a service that waits for the root must not count as hung.
    put_file "$layer/etc/systemd/system/service.d/scmt.conf" <<<$'[Service]\nWatchdogSec=0'
    put_file "$layer/etc/cloud/cloud-init.disabled" </dev/null
    put_file "$layer/etc/initramfs-tools/conf.d/scmt" <<<'MODULES=netboot'
    put_file "$layer/etc/kernel/postinst.d/zz-scmt-netboot" 755 <"$SCMT_DIR/files/link-kernel.sh"
    script=$(</usr/share/scmt/cards/first-boot.sh)
    put_file "$layer/usr/local/sbin/scmt-first-boot" 755 <<<"${script/MASTER-KEY/"$(cut -d ' ' -f 1,2 /var/lib/scmt/keys/id_ed25519.pub)"}"
    put_template templates/scmt-first-netboot.service "$layer/etc/systemd/system/scmt-first-netboot.service"
    mkdir "$layer/etc/systemd/system/multi-user.target.wants"
    ln -s ../scmt-first-netboot.service "$layer/etc/systemd/system/multi-user.target.wants/"
    for unit in "${masked_units[@]}"; do
        ln -s /dev/null "$layer/etc/systemd/system/$unit"
    done
}

link_kernel() {
    local version file
    version=$(find "$work/root/boot" -maxdepth 1 -name 'vmlinuz-*' -printf '%f\n' 2>/dev/null | grep -xE '[[:alnum:]._+~-]+' | sort --version-sort | tail -n 1) || true
    version=${version#vmlinuz-}
    for file in {vmlinuz,initrd.img}-"$version"; do
        file=$(inside "boot/$file") || fail "It has no /boot/vmlinuz-VERSION with an initrd.img-VERSION, so it cannot mount a root over NFS."
        chmod go+r "$file"
    done
    ROOT=$work/root TARGET=$work/layer sh "$SCMT_DIR/files/link-kernel.sh" "$version"
}

# The files that a board needs before it has a root. UEFI firmware gets the image's own GRUB.
copy_loaders() {
    local file path
    mkdir "$work/loaders"
    for file in "$work"/root/usr/lib/grub/*-efi/monolithic/grubnet{aa64,arm,x64}.efi "$work/root/boot/firmware/bootcode.bin"; do
        if path=$(inside "${file#"$work"/root/}"); then
            install -m 644 "$path" "$work/loaders/${file##*/}"
        fi
    done
}
