# shellcheck shell=bash
# How a host runs: an overlay on its image, under systemd-nspawn.

# What systemd-nspawn leaves a container. Not the clock, kernel modules or raw devices.
CAPABILITIES=-all$(printf ',+%s' audit_control audit_write chown dac_override dac_read_search \
    fowner fsetid ipc_owner kill lease linux_immutable mknod net_admin net_bind_service \
    net_broadcast net_raw setfcap setgid setpcap setuid sys_admin sys_boot sys_chroot sys_nice \
    sys_ptrace sys_resource sys_tty_config)
# How systemd-nspawn tells that the container asked for a reboot.
REBOOT_STATUS=133

# container_prepare DISK IMAGE [CARD]: only ever called in a mount namespace of its own.
container_prepare() {
    local card=${3:-$1}
    mkdir -p "$card"/{upper,work} "$1/root"
    mount -t overlay overlay -o "lowerdir=$2,upperdir=$card/upper,workdir=$card/work" "$1/root"
}

# runs_containers DISK: whether its image is of the kind container-host.
runs_containers() {
    grep -qs /images/container-host- "$1/image"
}

# container_run DISK OPTION...: only ever called in mount and network namespaces of its own.
container_run() {
    local disk=$1
    shift
    if runs_containers "$disk"; then
        has_v1_controllers || die "a host that runs containers needs a machine with cgroup v1"
        controllers_join "${disk##*/}"
        # Their files cannot lie on an overlay, and runc gives each a key ring.
        mkdir -p "$disk/containers"
        set -- --bind="$disk/containers:/var/lib/scmt-kubernetes" --system-call-filter=@keyring "$@"
    else
        # Other hosts get cgroup v2 alone, also where the machine has it beside v1.
        [[ $CGROUP_ROOT == /sys/fs/cgroup ]] || mount --bind "$CGROUP_ROOT" /sys/fs/cgroup
        export SYSTEMD_NSPAWN_UNIFIED_HIERARCHY=1
    fi
    # systemd-nspawn keeps files here, and leaves them when killed.
    mount -t tmpfs -o mode=755 tmpfs /run
    # Of all sysctls only the network ones can be written: those belong to the namespace.
    export SYSTEMD_NSPAWN_API_VFS_WRITABLE=network
    export SYSTEMD_NSPAWN_LOCK=0
    exec systemd-nspawn --quiet \
        --directory="$disk/root" --machine="${disk##*/}" --register=no --keep-unit --settings=no \
        --console=pipe --resolv-conf=off --timezone=off --link-journal=no \
        --capability=CAP_NET_ADMIN --drop-capability=CAP_SYS_TIME \
        --network-namespace-path="/proc/$$/ns/net" "$@"
}

# Lives as long as the host has power. Each boot gets a new network namespace, so that
# addresses, routes and firewall rules last no longer than on a real board.
container_supervise() {
    local disk=$RUNNING/hosts/$1 status=$REBOOT_STATUS card=''
    if [[ -e $RUNNING/card-size && $1 != mirror ]]; then
        card_mount "$disk"
        card=$disk/card
    fi
    container_prepare "$disk" "$(<"$disk/image")" "$card"
    while ((status == REBOOT_STATUS)); do
        status=0
        unshare --mount --net "$CALL" container_boot "$1" || status=$?
        network_disconnect "$1"
    done
}

container_boot() {
    local folders=(--bind="$RUNNING/cluster:/cluster" --bind="$RUNNING/common:/srv/common")
    [[ ! -e /dev/fuse ]] || folders+=(--bind=/dev/fuse)
    if [[ $1 == mirror ]]; then
        folders+=(--bind-ro="$MIRROR:/srv/mirror" --bind-ro="$RUNNING/files:/srv/files"
            --bind="$RUNNING/log:/srv/log")
    fi
    network_connect "$1"
    container_run "$RUNNING/hosts/$1" --boot "${folders[@]}"
}

# Sets INIT to the process id of the host's systemd, whose children pass through its group too.
container_find_init() {
    local processes=$CGROUP/$1/payload/init.scope/cgroup.procs
    [[ -e $processes ]] || return 1
    while read -r INIT; do
        grep -qsE '^NSpid:.*\s1$' "/proc/$INIT/status" && return
    done <"$processes"
    return 1
}

# container_enter HOST COMMAND...: replaces the calling process.
container_enter() {
    container_find_init "$1" || die "$1 is off; see: lab/lab status"
    shift
    exec env --ignore-environment PATH="$CLEAN_PATH" HOME=/root USER=root LOGNAME=root \
        SHELL=/bin/bash LANG=C.UTF-8 TERM="${TERM:-dumb}" \
        setpriv --bounding-set="$CAPABILITIES" --inh-caps=-all \
        nsenter --target "$INIT" --mount --uts --ipc --net --pid --cgroup --root \
        --wd="/proc/$INIT/root/root" -- "$@"
}

on_host() (
    container_enter "$@"
)
