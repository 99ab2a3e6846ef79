# shellcheck shell=bash
# The two machines, their power and the cable between them.

BOOT_SECONDS=1200
# A board has no clock battery.
BOARD_CLOCK=2020-01-01T00:00:00
# The cable is a pair of UDP ports, so that either end may lose power. Each lab folder has its own.
CABLE_PORT=$((20000 + 16#$(digest <<<"$SCMT_LAB_DIR") % 5000 * 2))

install_arm_tools() {
    install_missing mmdebstrap=mmdebstrap qemu-system-arm=qemu-system-aarch64 binutils=ar cpio=cpio \
        e2fsprogs=debugfs fdisk=sfdisk jq=jq kmod=depmod openssh-client=ssh-keygen socat=socat \
        debian-archive-keyring u-boot-qemu qemu-efi-aarch64
    [[ $ARCHITECTURE != amd64 ]] || install_missing qemu-system-x86=qemu-system-x86_64
}

# Keeps two commands from building or removing the machines at once.
machines_lock() {
    # A socket's path has room for 107 characters.
    [[ $SCMT_LAB_DIR =~ ^/[[:alnum:]/._-]{1,70}$ ]] ||
        die_of_usage "SCMT_LAB_DIR must be short, and of letters, digits and / . _ - alone"
    # The agents' sockets give root on the machines to whoever can reach them.
    install -d -m 700 "$ARM"
    exec 9>"$ARM/lock"
    flock --nonblock 9 || die "another 'build', 'up' or 'down' is at work in $ARM"
}

require_machine_names() {
    local host
    (($#)) || die_of_usage "name a host: master or board"
    for host; do
        [[ $host =~ ^(master|board)$ ]] || die_of_usage "no host '$host'; hosts are master and board"
    done
}

require_machines() {
    require_machine_names "$@"
    [[ -e $MACHINES/image ]] || die "there are no machines; make them with: lab/arm/vm up"
}

machine_is_on() {
    ! group_is_empty "$1"
}

require_power() {
    require_machines "$1"
    machine_is_on "$1" || die "$1 is off; see: lab/arm/vm help"
}

machine_start() {
    local folder=$MACHINES/$1 here=$CABLE_PORT there=$CABLE_PORT mac card=virtio-net-pci,romfile=
    require_room 1500 1000
    qemu_command "$MACHINES/image" "$folder/disk" "lab_root=/dev/vda1 systemd.service_watchdogs=0"
    if [[ $1 == board && ${LAB_FIRMWARE:-} ]]; then
        qemu_diskless "$LAB_FIRMWARE"
        # U-Boot 2023.01 cannot read the MAC of a PCI card.
        card=virtio-net-device
    fi
    if [[ $1 == master ]]; then
        mac=$(host_mac master) there=$((there + 1))
        QEMU+=(-virtfs "local,path=$MACHINES/files,mount_tag=files,security_model=none,readonly=on")
    else
        mac=$(host_mac board-1) here=$((here + 1))
        QEMU+=(-rtc "base=$BOARD_CLOCK")
    fi
    group_spawn "$1" "$folder/qemu.log" "${QEMU[@]}" \
        -netdev "socket,id=cable,localaddr=127.0.0.1:$here,udp=127.0.0.1:$there" \
        -device "$card,netdev=cable,mac=$mac" \
        -chardev "socket,id=console,path=$folder/console,server=on,wait=off,logfile=$folder/console.log,logappend=on" \
        -serial chardev:console \
        -chardev "socket,id=agent,path=$folder/agent,server=on,wait=off" \
        -device virtio-serial-pci -device virtserialport,chardev=agent,name=org.qemu.guest_agent.0
}

machine_has_booted() {
    machine_is_on "$1" || die "$1 did not boot: $(tail "$MACHINES/$1"/{qemu,console}.log)"
    agent_answers "$1" &&
        [[ $(agent_run "$1" timeout 60 systemctl is-system-running --wait 2>/dev/null) =~ ^(running|degraded)$ ]]
}

machines_power_on() {
    local host
    for host; do
        machine_is_on "$host" || machine_start "$host"
    done
    for host; do
        wait_until "$BOOT_SECONDS" machine_has_booted "$host" ||
            die "$host is still booting; see $MACHINES/$host/console.log"
    done
}

machines_make() {
    local host image
    image=$(image_path)
    require_room 1500 $((2 * ROOT_MB + 500))
    mkdir -p "$MACHINES"/{board,files,master}
    for host in master board; do
        disk_make "$host" "$image" "$MACHINES/$host/disk"
    done
    echo "$ARCHITECTURE" >"$MACHINES/architecture"
    ln -s "$image" "$MACHINES/image"
}

machines_remove() {
    group_remove
    rm -rf --one-file-system "$MACHINES"
}

# master_share FILE: prints where the master finds it.
master_share() {
    [[ -f $1 ]] || die_of_usage "no file '$1'"
    install -m 644 -- "$1" "$MACHINES/files/"
    echo "/srv/files/${1##*/}"
}
