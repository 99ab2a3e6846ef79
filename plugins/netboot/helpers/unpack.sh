# shellcheck shell=bash disable=SC2154 # The step sets work and progress.
# Turns a file into a folder. The file is not trusted.

RESERVE=2000000000

free_bytes() {
    df --output=avail --block-size=1 "$work" | awk 'NR == 2 { print $1 }'
}

require_room() {
    (($(free_bytes) - $1 > RESERVE)) ||
        fail "It needs about $(($1 / 1000000)) MB, and 2 GB must stay free. The master has $(($(free_bytes) / 1000000)) MB in $netboot."
}

# stage TEXT BYTES COMMAND...: reports the space that the command takes, and ends it before the disk is full.
# Its output goes to the file errors.
stage() {
    local before free job status=0
    require_room "$2"
    before=$(free_bytes)
    setsid "${@:3}" &>"$work/errors" &
    job=$!
    while kill -0 "$job" 2>/dev/null; do
        free=$(free_bytes)
        put_file "$progress" <<<"$((before > free ? before - free : 0)) $2 $1"
        if ((free < RESERVE / 2)); then
            kill -- "-$job"
            fail "It would fill the master's disk, and was stopped."
        fi
        sleep 0.5
    done
    wait "$job" || status=$?
    return "$status"
}

# The command can write only below the new folder, whatever links the image has. Without more capabilities, /proc/1/root is closed too.
sandbox=(systemd-run --quiet --wait --pipe --collect --unit scmt-unpack --property ProtectSystem=strict --property "ReadWritePaths=$work/root"
    --property ProtectHome=read-only --property InaccessiblePaths=-/dev/shm
    --property PrivateDevices=yes --property PrivateNetwork=yes --property ProtectKernelTunables=yes --property ProtectControlGroups=yes
    --property NoNewPrivileges=yes --property 'CapabilityBoundingSet=CAP_CHOWN CAP_DAC_OVERRIDE CAP_FOWNER CAP_FSETID' --)
extract=(tar --extract --numeric-owner --same-permissions --warning=no-timestamp --anchored --exclude './dev/*' --exclude 'dev/*')

# unpacked_size FILE: an estimate, except for xz.
unpacked_size() {
    case ${1,,} in
        *.xz) xz --robot --list "$1" | awk '$1 == "totals" { print $5 }' ;;
        *.tar) stat --dereference --format %s "$1" ;;
        *) echo $((3 * $(stat --dereference --format %s "$1"))) ;;
    esac
}

unpack_archive() {
    local size
    size=$(unpacked_size "$1") || fail "It is not an xz file."
    stage Unpacking "$size" "${sandbox[@]}" "${extract[@]}" --file "$1" --directory "$work/root" ||
        fail "It is damaged, or writes outside its folder: $(head -n 1 "$work/errors")"
}

# mount_partition DISK START SIZE FOLDER: fails for a partition that has no system, such as swap.
mount_partition() {
    local type options=ro,nosuid,nodev,noexec
    type=$(blkid --probe --offset "$2" --match-tag TYPE --output value "$1") && [[ $type == @(ext[234]|vfat) ]] || return
    [[ $type != ext[34] ]] || options+=,noload
    mkdir "$4"
    mount --types "$type" --options "$options,loop,offset=$2,sizelimit=$3" "$1" "$4"
}

# copy_partition MOUNT FOLDER
copy_partition() {
    [[ $(realpath --canonicalize-missing "$work/root$2")/ == "$(realpath "$work/root")"/* ]] || fail "Its $2 is a link that leads outside its folder."
    stage "Copying $2" "$(df --output=used --block-size=1 "$1" | awk 'NR == 2 { print $1 }')" "${sandbox[@]}" \
        bash "$SCMT_DIR/files/copy-partition.sh" "$1" "$work/root$2" "${extract[@]}" ||
        fail "It is damaged, or writes outside its folder: $(head -n 1 "$work/errors")"
}

unpack_disk() {
    local disk=$1 size start sectors part system=''
    if [[ ${disk,,} == *.xz ]]; then
        size=$(unpacked_size "$disk") || fail "It is not an xz file."
        # shellcheck disable=SC2016
        stage Decompressing "$size" sh -c 'xz --decompress --stdout "$0" >"$1"' "$disk" "$work/disk" || fail "Its xz data is damaged."
        disk=$work/disk
    fi
    while read -r start sectors; do
        mount_partition "$disk" $((start * 512)) $((sectors * 512)) "$work/part-$start" || continue
        [[ $system || ! -d $work/part-$start/etc/systemd ]] || system=$work/part-$start
    done < <(partx --noheadings --output START,SECTORS "$disk" | head -n 32)
    [[ $system ]] || fail "It has no ext4 partition with systemd on it. Is it a disk image?"
    copy_partition "$system" /
    for part in "$work"/part-*; do
        if [[ -e $part/config.txt ]]; then
            copy_partition "$part" /boot/firmware
        elif [[ $part != "$system" ]] && compgen -G "$part/vmlinuz-*" >/dev/null; then
            copy_partition "$part" /boot
        fi
    done
}

# A step that was killed leaves these behind.
clean_up() {
    local part
    systemctl stop scmt-unpack.service 2>/dev/null || true
    for part in "$netboot"/images/*.new/part-*; do
        ! mountpoint --quiet "$part" || umount "$part"
    done
    rm -rf --one-file-system "$netboot"/images/*.{new,progress}
}
