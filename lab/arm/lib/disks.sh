# shellcheck shell=bash
# Each machine's disk: a copy of the image in a small partition, changed without mounting it.

DISK_MB=8192

# disk_edit DISK <DEBUGFS-COMMANDS: debugfs passes whatever happens, but complains below its banner.
disk_edit() {
    local complaints
    complaints=$(debugfs -w -f - "$1?offset=$((1024 * 1024))" 2>&1 >/dev/null | tail -n +2)
    [[ -z $complaints ]] || die "cannot change $1: $complaints"
}

# disk_put DISK PATH [MODE] <CONTENT: the path must be new.
disk_put() {
    cat >"$1.file"
    chmod "${3:-644}" "$1.file"
    disk_edit "$1" <<<"write $1.file $2"
    rm "$1.file"
}

# disk_replace DISK PATH [MODE] <CONTENT
disk_replace() {
    disk_edit "$1" <<<"rm $2"
    disk_put "$@"
}

disk_for_any_host() {
    disk_edit "$1" <<<'mkdir /etc/systemd/system.conf.d'
    disk_put "$1" /etc/systemd/system.conf.d/lab.conf <<END
[Manager]
DefaultTimeoutStartSec=15min
DefaultDeviceTimeoutSec=15min
END
    # With no such file, systemd moves an early clock on to the day that it was itself built.
    disk_put "$1" /usr/lib/clock-epoch </dev/null
    disk_edit "$1" <<<'set_inode_field /usr/lib/clock-epoch mtime 20190101000000'
}

# The image is a board. The master has an identity of its own, and leaves eth0 and chrony to SCMT.
disk_for_master() {
    local key=$1.key type unit
    disk_replace "$1" /etc/hostname <<<workstation
    disk_replace "$1" /etc/hosts <<<$'127.0.0.1\tlocalhost\n127.0.1.1\tworkstation'
    disk_replace "$1" /etc/machine-id <<<3a57e4003a57e4003a57e4003a57e400
    for type in ecdsa ed25519 rsa; do
        ssh-keygen -q -t "$type" -N '' -C root@workstation -f "$key"
        disk_replace "$1" "/etc/ssh/ssh_host_${type}_key" 600 <"$key"
        disk_replace "$1" "/etc/ssh/ssh_host_${type}_key.pub" <"$key.pub"
        rm "$key" "$key.pub"
    done
    # Java patches code that another core runs, and that can crash it in QEMU. So the daemon and "enter" keep to one.
    for unit in scmtd qemu-guest-agent; do
        disk_edit "$1" <<<"mkdir /etc/systemd/system/$unit.service.d"
        disk_put "$1" "/etc/systemd/system/$unit.service.d/lab.conf" <<<$'[Service]\nCPUAffinity=0'
    done
    # Linux 5.10 does not load the transport for a mount that needs it.
    disk_put "$1" /etc/modules-load.d/9p.conf <<<9pnet_virtio
    disk_put "$1" /etc/fstab <<<'files /srv/files 9p ro,trans=virtio,msize=512000,x-systemd.after=systemd-modules-load.service 0 0'
    disk_edit "$1" <<END
rm /etc/systemd/network/80-eth0.network
rm /etc/systemd/system/multi-user.target.wants/chrony.service
rm /etc/systemd/system/network-online.target.wants/systemd-networkd-wait-online.service
END
}

# disk_make HOST IMAGE DISK
disk_make() {
    truncate --size="${DISK_MB}M" "$3"
    sfdisk --quiet --no-reread --no-tell-kernel "$3" <<<"start=1MiB, size=${ROOT_MB}MiB, type=linux"
    dd if="$2/root.ext4" of="$3" bs=1M seek=1 conv=sparse,notrunc status=none
    disk_for_any_host "$3"
    if [[ $1 == master ]]; then disk_for_master "$3"; fi
}
