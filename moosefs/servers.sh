# shellcheck shell=bash disable=SC2034
# Sets up and removes this master's servers and its mount, as the plan says.
# shellcheck source=SCRIPTDIR/common.sh
source /usr/share/scmt/moosefs/common.sh

# A step and the supervisor may both be at it.
carry_out_plan() {
    mkdir -p "$RUN"
    {
        flock 8
        _carry_out_plan 8>&-
    } 8>"$RUN/lock"
}

_carry_out_plan() {
    if [[ $PHASE == retired ]]; then
        _retire
        return
    fi
    find_addresses || fail "This master has none of the addresses $MASTERS."
    local plan
    plan=$(plan_text)
    # A new phase or a new node needs no new set-up.
    if [[ $(cut -d ' ' -f 1,4-6 "$RUN/carried-out" 2>/dev/null) != "$ID $SCMT_MASTER_IP $SCMT_NETWORK $MASTERS" ]]; then
        _set_up_servers
        [[ $PHASE != serving ]] || mount_on_master
    else
        _admit_hosts
        [[ $PHASE != serving ]] || is_running "$SHARED_MOUNT" || mount_on_master
    fi
    write_durably "$OWN_PLAN" <<<"$plan"
    put_file "$RUN/carried-out" <<<"$plan"
}

_set_up_servers() {
    local package servers=(moosefs-master moosefs-metalogger moosefs-chunkserver)
    for package in "${servers[@]}"; do
        hold_back "$package" "$package.service"
    done
    install_packages "${servers[@]}" moosefs-cli e2fsprogs rsync socat
    SCMT_DIR=$CORE install_moosefs_client
    put_unit "$METADATA_SERVER" "$FOLLOWER"
    prepare_firewall storage "$CHUNKSERVER" "$METADATA_SERVER" "$FOLLOWER"
    _admit_hosts
    export_to_hosts rw
    SCMT_DIR=$STORAGE run_chunkserver "$ID" "$OWN_IP"
    install -d -o mfs -g mfs -m 700 "$HOME_FOLDER/metadata"
}

mount_on_master() {
    if [[ -e $NFS_EXPORTS ]]; then
        rm "$NFS_EXPORTS"
        exportfs -ra || true
    fi
    # The daemon follows the output of jobs, so a master must not remember a file's length.
    SCMT_DIR=$CORE mount_moosefs "$ID" mfsattrcacheto=0
}

_admit_hosts() {
    SCMT_DIR=$STORAGE admit_to_servers "$HOSTS" "$SCMT_MASTER_IP,$MASTERS"
}

# export_to_hosts rw|ro: the firewall decides who may connect. As with NFS, root on a node has no special rights.
export_to_hosts() {
    local master
    {
        for master in "$SCMT_MASTER_IP" ${MASTERS/,/ }; do
            echo "$master / $1,alldirs,admin,maproot=0:0"
        done
        echo "$SCMT_NETWORK / $1,maproot=65534:65534"
    } | put_file "$SHARED_SETTINGS/exports.cfg"
    ! is_running "$METADATA_SERVER" || systemctl reload "$METADATA_SERVER"
}

# Keeps the data.
remove_servers() {
    remove_moosefs_client
    remove_unit "$METADATA_SERVER" "$FOLLOWER"
    stop_chunkserver
    rm -f "$RUN"/{carried-out,metrics,term}
}

_retire() {
    [[ -e $OWN_PLAN ]] || return 0
    remove_servers
    rm -rf "$HOME_FOLDER" "$OWN_PLAN"
}
