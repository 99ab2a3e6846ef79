#!/bin/bash
# An image is smaller than its card. Grows the last partition, and then the file system in it.
source "$SCMT_LIB"

read -r numbers type < <(findmnt --noheadings --output MAJ:MIN,FSTYPE /)
partition=/sys/dev/block/$numbers
if in_container || [[ ! -e $partition/partition || $type != ext[34] ]]; then
    echo "The root file system is not an ext4 partition of this host; it stays as it is."
    exit 0
fi

if ! has_command resize2fs; then
    echo "It has no resize2fs, so the root file system stays as it is."
    exit 0
fi

partition=$(realpath "$partition")
disk=${partition%/*}
slack=$((64 * 2048)) # 64 MiB, in sectors
start=$(<"$partition/start")
last_start=$(sort -n "$disk"/*/start | tail -n 1)

if ((start == last_start && $(<"$disk/size") - start - $(<"$partition/size") > slack)); then
    if ! has_command growpart; then
        case $(package_manager) in
            apt) install_packages cloud-guest-utils fdisk ;;
            dnf) install_packages cloud-utils-growpart ;;
            *) echo "It has no growpart, so the root partition stays as it is." && exit 0 ;;
        esac
    fi
    growpart "/dev/${disk##*/}" "$(<"$partition/partition")"
fi

unused_sectors() {
    dumpe2fs -h "/dev/${partition##*/}" 2>/dev/null | awk -F: -v sectors="$(<"$partition/size")" '
        $1 == "Block count" { count = $2 }
        $1 == "Block size" { printf "%.0f\n", sectors - count * $2 / 512 }'
}

if (($(unused_sectors) > slack)); then
    resize2fs "/dev/${partition##*/}"
    (($(unused_sectors) <= slack)) || fail "The root file system is still smaller than its partition."
fi
