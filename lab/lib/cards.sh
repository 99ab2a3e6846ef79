# shellcheck shell=bash
# With LAB_CARD_MB, a host's changed files lie on an ext4 of its own. It can fill up, and loses in a power cut what was not synced.

# card_mount DISK: only ever called in a mount namespace of its own. The loop device goes with that.
card_mount() {
    if [[ ! -e $1/card.ext4 ]]; then
        grep -v unsafe-io "$LAB_SOURCE/images/dpkg.cfg" | install -D -m 644 /dev/stdin "$1/upper/etc/dpkg/dpkg.cfg.d/99mmdebstrap"
        mkdir "$1/card"
        mv "$1/upper" "$1/card/"
        quietly mke2fs -t ext4 -d "$1/card" "$1/card.ext4" "$(<"$RUNNING/card-size")M"
        rm -r "$1/card/upper"
    fi
    wait_until 60 card_is_idle "$1" || die "$1/card.ext4 is still mounted"
    mount -o loop "$1/card.ext4" "$1/card"
}

card_is_idle() {
    [[ ! $(card_device "$1") ]]
}

card_device() {
    [[ ! -e $1/card.ext4 ]] || losetup --noheadings --output NAME --associated "$1/card.ext4"
}

# card_cut_power DISK: EXT4_IOC_SHUTDOWN with NOLOGFLUSH drops the cache and the open journal.
card_cut_power() {
    local device
    device=$(card_device "$1")
    [[ $device ]] || return 0
    # The device is compared, as the same call would stop the machine's own disk.
    # shellcheck disable=SC2016
    unshare --mount sh -ec 'mount "$1" "$2"; exec perl -e "$0" "$@"' '
        open my $root, "<", $ARGV[1] or die "$!\n";
        (stat $root)[0] == (stat $ARGV[0])[6] or die "$ARGV[1] is not on $ARGV[0]\n";
        ioctl $root, 0x8004587D, my $flags = pack "L", 2 or die "$!\n"' "$device" "$1/card"
}
