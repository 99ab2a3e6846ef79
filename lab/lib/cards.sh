# shellcheck shell=bash
# With LAB_CARD_MB, a host's changed files lie on an ext4 of its own. It can fill up, and loses in a power cut what was not synced.

# card_mount DISK: only ever called in a mount namespace of its own. The loop device goes with that.
card_mount() {
    if [[ ! -e $1/card.ext4 ]]; then
        grep -v unsafe-io "$LAB_SOURCE/images/dpkg.cfg" | install -D -m 644 /dev/stdin "$1/upper/etc/dpkg/dpkg.cfg.d/99mmdebstrap"
        mkdir -p "$1/card"
        cp --archive "$1/upper" "$1/card/"
        quietly mke2fs -F -t ext4 -d "$1/card" "$1/card.new" "$(<"$RUNNING/card-size")M"
        mv "$1/card.new" "$1/card.ext4"
    fi
    wait_until 60 card_is_idle "$1" || die "$1/card.ext4 is still mounted"
    mount -o loop "$1/card.ext4" "$1/card"
}

card_is_idle() {
    [[ ! -e $1/card.ext4 || ! $(losetup --associated "$1/card.ext4") ]]
}

# card_cut_power DISK: EXT4_IOC_SHUTDOWN with NOLOGFLUSH drops the cache and the open journal.
card_cut_power() {
    ! card_is_idle "$1" || return 0
    # mount takes the loop device that the card has. The devices are compared, as the same call would stop the machine's own disk.
    # shellcheck disable=SC2016
    unshare --mount sh -ec 'mount -o loop "$1.ext4" "$1"; exec perl -e "$0" "$1"' '
        open my $root, "<", $ARGV[0] or die "$!\n";
        (stat $root)[0] != (stat "$ARGV[0].ext4")[0] or die "$ARGV[0] is not mounted\n";
        ioctl $root, 0x8004587D, my $flags = pack "L", 2 or die "$!\n"' "$1/card"
}
