# shellcheck shell=bash disable=SC2034
# What the scripts in this folder share. They run a master's part of the replicated /cluster, on MooseFS.
SCMT_DIR=/usr/share/scmt/moosefs
SCMT_STATE_DIR=/var/lib/scmt/state/core
CORE=/usr/share/scmt/event.d
STORAGE=/usr/share/scmt/plugins/shared-storage
# shellcheck source=SCRIPTDIR/../event.d/lib/scmt.sh
source "$CORE/lib/scmt.sh"
# shellcheck source=SCRIPTDIR/../event.d/helpers/moosefs.sh
source "$CORE/helpers/moosefs.sh"
# shellcheck source=SCRIPTDIR/../plugins/shared-storage/helpers/chunkserver.sh
source "$STORAGE/helpers/chunkserver.sh"

METADATA_SERVER=scmt-shared-metadata.service
FOLLOWER=scmt-shared-follower.service
RUN=/run/scmt-shared
UNREADABLE=$RUN/unreadable
CLIENT_PORT=9421
# The metadata server starts on this port. Clients would be told that the disk is full until a chunk server is there.
WAITING_PORT=9416
QUESTION_PORT=9417
METADATA_PORT=9418
NFS_EXPORTS=/etc/exports.d/scmt.exports

# The active master writes the plan, and the standby gets it with SCMT's other files. It is in no backup.
PLAN=$SCMT_STATE_DIR/standby/moosefs
# The plan that this master has carried out.
OWN_PLAN=$SHARED_DATA/plan

# read_plan FILE: fails if there is none. It sets:
#   ID       names the file system, and its folder on each host
#   PHASE    filling, while the files move in; serving; or retired, when they have moved out
#   FILLER   the machine id of the master that had the files
#   MASTERS  the masters' own addresses, with a comma between two
#   HOSTS    the addresses of all hosts, with commas
read_plan() {
    [[ -s $1 ]] || return 1
    read -r ID PHASE FILLER SCMT_MASTER_IP SCMT_NETWORK MASTERS HOSTS <"$1"
    HOME_FOLDER=$SHARED_DATA/$ID
    # The plan may have come back from a master that missed the end of the move. The old files may be gone by now.
    [[ $PHASE != filling || ! -e $HOME_FOLDER/filled ]] || PHASE=serving
}

plan_text() {
    echo "$ID $PHASE $FILLER $SCMT_MASTER_IP $SCMT_NETWORK $MASTERS $HOSTS"
}

# A restore leaves the active master only its own plan.
read_active_plan() {
    read_plan "$PLAN" || read_plan "$OWN_PLAN"
}

# write_durably PATH <CONTENT
write_durably() {
    put_file "$1"
    sync "$1" "${1%/*}"
}

# Sets OWN_IP, and PEER_IP, which is empty for a master that is alone. Fails while this master has no address.
find_addresses() {
    local first=${MASTERS%,*} second=${MASTERS#*,} addresses
    addresses=$(ip -4 -o address)
    case $addresses in
        *" $first/"*) OWN_IP=$first PEER_IP=$second ;;
        *" $second/"*) OWN_IP=$second PEER_IP=$first ;;
        *) return 1 ;;
    esac
    [[ $PEER_IP != "$OWN_IP" ]] || PEER_IP=''
}

# With 1 GB, MooseFS's servers leave no room for the programs' code, and an active master stalls for minutes.
has_enough_memory() {
    (($(awk '$1 == "MemTotal:" { print $2 }' /proc/meminfo) > 1500 * 1024))
}

# under_the_mount COMMAND...: runs a program that sees the folder on this master's disk as /cluster.
under_the_mount() {
    # shellcheck disable=SC2016
    unshare --mount bash -ec 'grep -F "$0:9421 " /proc/mounts | cut -d " " -f 2 | xargs -r umount --lazy --no-canonicalize
        # What runs here copies and deletes, and must never take the one folder for the other.
        [[ $(stat --file-system --format %T /cluster/) != fuse* ]] || { echo "/cluster is still a FUSE mount." >&2 && exit 1; }
        exec "$@"' "$SCMT_MASTER_IP" "$@"
}
