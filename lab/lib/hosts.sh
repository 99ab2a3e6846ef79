# shellcheck shell=bash
# What can be done to a host from outside: power and a fresh card.

# The last byte of a board's MAC is its number.
MAX_BOARDS=255
BOOT_SECONDS=180

require_host_names() {
    local host
    (($#)) || die_of_usage "name a host: master or board-N"
    for host; do
        [[ $host =~ ^(master(-[2-9])?|mirror)$ ]] && continue
        [[ $host =~ ^board-([1-9][0-9]{0,2})$ ]] && ((BASH_REMATCH[1] <= MAX_BOARDS)) && continue
        die_of_usage "no host '$host'; hosts are master, master-2 to master-9, mirror and board-1 to board-$MAX_BOARDS"
    done
}

host_names() {
    find "$RUNNING/hosts" -mindepth 1 -maxdepth 1 -printf '%f\n' | sort --version-sort
}

host_is_on() {
    ! group_is_empty "$1"
}

# A card's boot partition is a folder that the machine sees too, as if it were in a card reader.
host_new_disk() {
    local disk=$RUNNING/hosts/$1 image=$RUNNING/images/$1
    [[ -e $image ]] || image=$RUNNING/images/${1%-*}
    mkdir -p "$disk/upper/boot"
    cp "$image" "$disk/image"
    image=$(<"$image")
    [[ ! -d ${image%%:*}/boot/firmware ]] || cp -a "${image%%:*}/boot/firmware" "$disk/upper/boot/"
    [[ $1 != master-* ]] || host_tell_apart "$disk/upper" "${image%%:*}" "${1#master-}"
}

# host_tell_apart CARD IMAGE N: a further master has a name, an identity and an address of its own.
host_tell_apart() {
    local uplink=etc/NetworkManager/system-connections/uplink.nmconnection
    [[ -f $2/$uplink ]] || uplink=etc/systemd/network/80-eth0.network
    install -D -m "$(stat -c %a "$2/$uplink")" <(sed "s|100.2/|100.$(($3 + 1))/|" "$2/$uplink") "$1/$uplink"
    echo "workstation-$3" >"$1/etc/hostname"
    sed "s/workstation/&-$3/" "$2/etc/hosts" >"$1/etc/hosts"
    sed "s/.\$/$3/" "$2/etc/machine-id" >"$1/etc/machine-id"
}

# host_flash HOST KIND: leaves it off, and prints where the card's changed files lie.
host_flash() {
    local image
    image=$(kind_image "$2")
    hosts_power_off "$1"
    echo "$image" >"$RUNNING/images/$1"
    rm -rf --one-file-system "$RUNNING/hosts/$1"
    host_new_disk "$1"
    echo "$RUNNING/hosts/$1/upper"
}

# host_copy_card FROM TO: leaves TO off.
host_copy_card() {
    [[ ! -e $RUNNING/card-size ]] || die_of_usage "cards cannot be copied with LAB_CARD_MB"
    hosts_power_off "$2"
    rm -rf --one-file-system "$RUNNING/hosts/$2"
    mkdir "$RUNNING/hosts/$2"
    cp -a "$RUNNING/hosts/$1"/{image,upper} "$RUNNING/hosts/$2"
}

host_start() {
    local disk=$RUNNING/hosts/$1
    # A host that shut itself down has left its groups.
    group_remove "$1"
    [[ -d $disk ]] || host_new_disk "$1"
    group_spawn "$1" "$disk/console.log" unshare --mount "$CALL" container_supervise "$1"
}

host_has_booted() {
    host_is_on "$1" || die "$1 did not boot: $(tail "$RUNNING/hosts/$1/console.log")"
    # A reboot stops all of a host's processes. nsenter then stops too, and would keep the host from ending.
    [[ $(timeout --signal CONT 12 "$CALL" on_host "$1" timeout 10 systemctl is-system-running --wait 2>/dev/null) =~ ^(running|degraded)$ ]]
}

hosts_power_on() {
    local host off=()
    for host; do
        host_is_on "$host" || off+=("$host")
    done
    require_room $((300 + 100 * ${#off[@]})) $((500 + 100 * ${#off[@]}))
    for host; do
        host_is_on "$host" || host_start "$host"
    done
    for host; do
        wait_until "$BOOT_SECONDS" host_has_booted "$host" ||
            die "$host is still booting; see: lab/lab enter $host systemctl list-jobs"
    done
}

hosts_power_off() {
    local host
    for host; do
        # In this order the host neither sees its cable go nor closes its connections politely.
        group_freeze "$host"
        card_cut_power "$RUNNING/hosts/$host"
        network_disconnect "$host"
        group_remove "$host"
    done
}

hosts_reflash() {
    local host
    hosts_power_off "$@"
    for host; do
        rm -rf --one-file-system "$RUNNING/hosts/$host"
    done
    hosts_power_on "$@"
}
