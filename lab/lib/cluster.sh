# shellcheck shell=bash
# The lab as a whole.

require_lab() {
    switch_pid >/dev/null || die "no lab is up; start one with: lab/lab up 3"
}

# Keeps two commands from building or removing the lab at once.
cluster_lock() {
    [[ $SCMT_LAB_DIR =~ ^/[[:alnum:]/._-]+$ && $SCMT_LAB_DIR/ != /run/* ]] ||
        die_of_usage "SCMT_LAB_DIR must be outside /run, and of letters, digits and / . _ - alone"
    mkdir -p "$SCMT_LAB_DIR"
    exec 9>"$SCMT_LAB_DIR/lock"
    flock --nonblock 9 || die "another 'up' or 'down' is at work in $SCMT_LAB_DIR"
}

# Builds what is not cached, and notes which image each kind of host boots.
cluster_choose_images() {
    kind_image mirror >"$RUNNING/images/mirror"
    kind_image "${LAB_MASTER:-master}" >"$RUNNING/images/master"
    kind_image "${LAB_BOARD:-board}" >"$RUNNING/images/board"
}

mirror_answers() {
    on_host master curl --silent --fail --max-time 2 --output /dev/null \
        "http://mirror.lab/debian/dists/$SUITE/Release"
}

cluster_up() {
    local boards
    mapfile -t boards < <(seq --format board-%g "$1")
    install_lab_tools
    cluster_down
    # Images hold set-user-id programs, which are not for the machine's other users.
    install -d -m 700 "$CACHE" "$RUNNING"
    mkdir "$RUNNING"/{cluster,common,files,hosts,images,log,unplugged}
    [[ ! ${LAB_CARD_MB:-} ]] || echo "$LAB_CARD_MB" >"$RUNNING/card-size"
    cluster_choose_images
    switch_start
    hosts_power_on mirror master "${boards[@]}"
    wait_until 30 mirror_answers || die "the master cannot reach mirror.lab"
    : >"$RUNNING/log/access.log"
}

cluster_down() {
    group_remove
    rm -rf --one-file-system "$RUNNING" "$CACHE/workshop"
}

# cluster_install DEB HOST
cluster_install() {
    [[ -f $1 ]] || die_of_usage "no file '$1'"
    on_host "$2" dd of=/var/tmp/scmt.deb status=none <"$1"
    quietly on_host "$2" apt-get update --error-on=any
    quietly on_host "$2" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --reinstall --no-install-recommends /var/tmp/scmt.deb
    on_host "$2" install -D -m 644 /dev/stdin /etc/scmt/conf.d/lab.yaml <<END
# Containers have no NFS; the lab mounts /cluster on every host.
shared: {mode: external}
END
}

cluster_status() {
    local host power cable addresses row='%-10s %-6s %-10s %-18s %s\n'
    # shellcheck disable=SC2059 # One format for the heading and the rows.
    printf "$row" HOST POWER CABLE MAC ADDRESSES
    for host in master mirror $(host_names | grep -e ^master- -e ^board-); do
        power=off cable=plugged
        ! host_is_on "$host" || power=on
        [[ ! -e $RUNNING/unplugged/$host ]] || cable=unplugged
        addresses=$(on_host "$host" hostname --all-ip-addresses 2>/dev/null | xargs) || true
        # shellcheck disable=SC2059
        printf "$row" "$host" "$power" "$cable" "$(host_mac "$host")" "${addresses:--}"
    done
}
