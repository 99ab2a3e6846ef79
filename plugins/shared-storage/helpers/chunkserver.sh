# shellcheck shell=bash disable=SC2034
# The server that keeps copies of files, on a node or a master.

SHARED_DATA=/var/lib/scmt-shared
SHARED_SETTINGS=/etc/scmt-shared
CHUNKSERVER=scmt-shared-chunks.service

# run_chunkserver ID ADDRESS|*: the address is the one under which the others are to find it.
run_chunkserver() {
    local home=$SHARED_DATA/$1 address=$2 before
    install -d -o mfs -g mfs -m 700 "$home" "$home"/{chunks,chunkserver}
    before=$(cat $SHARED_SETTINGS/{chunkserver,disks}.cfg 2>/dev/null || true)
    put_template templates/chunkserver.cfg $SHARED_SETTINGS/chunkserver.cfg
    put_file $SHARED_SETTINGS/disks.cfg <<<"$home/chunks"
    put_template templates/prepare-chunks.sh $SHARED_SETTINGS/prepare-chunks.sh
    put_unit templates/scmt-shared-chunks.service
    # A start after a crash can take long, so one that is under way is waited for.
    if [[ $(cat $SHARED_SETTINGS/{chunkserver,disks}.cfg) != "$before" ]] || ! systemctl --quiet enable --now $CHUNKSERVER; then
        start_service $CHUNKSERVER
    fi
}

# admit_to_servers HOSTS MASTERS: addresses, with commas between them.
admit_to_servers() {
    local hosts=$1 masters=$2
    put_firewall storage templates/servers.nft
}

stop_chunkserver() {
    remove_unit $CHUNKSERVER
    remove_firewall storage
    rm -rf $SHARED_SETTINGS
}

moosefs_release() {
    dpkg-query --show --showformat '${Version}' moosefs-client | cut -d . -f 1
}
