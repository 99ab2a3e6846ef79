# shellcheck shell=bash disable=SC2034
# What the scripts in this folder share. They run this master's copy of the pair's database, on MariaDB Galera.
SCMT_DIR=/usr/share/scmt/replica
SCMT_STATE_DIR=/var/lib/scmt/state/core
# shellcheck source=SCRIPTDIR/../event.d/lib/scmt.sh
source /usr/share/scmt/event.d/lib/scmt.sh

REPLICA=/var/lib/scmt/replica
DATA=$REPLICA/data
# It exists from the start of a join until what has arrived is on the disk. Galera does not sync a full copy.
UNSYNCED=$REPLICA/unsynced
RUN=/run/scmt-replica
SERVER=scmt-replica-server.service
STATE_PORT=7272
# The tie-breaker gets the same.
GROUP_TIMES='evs.keepalive_period=PT0.25S; evs.inactive_check_period=PT0.25S; evs.join_retrans_period=PT0.25S; evs.suspect_timeout=PT2.5S; evs.inactive_timeout=PT6S'

# The pair's addresses, from the file that set-up.sh writes.
read_addresses() {
    read -r INTERFACE PREFIX CLUSTER_IP OWN_IP PEER_IP <"$REPLICA/addresses"
}

# The steps that give a master its address need the database, so the database cannot wait for them.
take_own_address() {
    has_address "$INTERFACE" "$OWN_IP" && return
    ip link set dev "$INTERFACE" up
    ip address replace "$OWN_IP/$PREFIX" dev "$INTERFACE"
}

# is_unused ADDRESS: whether no other machine has it. False also if the cable is unplugged.
is_unused() {
    [[ $(<"/sys/class/net/$INTERFACE/carrier") == 1 ]] && arping -q -D -c 2 -I "$INTERFACE" "$1"
}

# own_state prints one of:
#   serving            it has the majority, and all data
#   isolated           it runs without the majority
#   joining            it starts, or fetches data
#   stopped POSITION   the number of its last transaction, "none" if it has no complete copy, "unreadable",
#                      or "unsynced" if it is unreadable since a join, and so has nothing that the other master lacks
#   recovering         it is stopped, and its position is not yet known
own_state() {
    local status
    if [[ $(systemctl is-active "$SERVER") == @(inactive|failed) ]]; then
        grep -s . "$RUN/stopped" || echo recovering
        return
    fi
    status=$(timeout 3 mariadb --no-defaults --socket=/run/scmt-replica-server/socket --batch --skip-column-names \
        --execute "SHOW STATUS WHERE Variable_name IN ('wsrep_cluster_status', 'wsrep_ready')" 2>/dev/null) || true
    case $status in
        *$'\t'Primary*$'\t'ON) echo serving ;;
        *non-Primary* | *Disconnected*) echo isolated ;;
        *) echo joining ;;
    esac
}

# peer_state KEY-FILE: the other master's own_state, or nothing if it does not answer.
peer_state() {
    timeout 5 socat -u "OPENSSL:$PEER_IP:$STATE_PORT,bind=$OWN_IP,connect-timeout=1,cert=$1,cafile=$1,commonname=masters" - 2>/dev/null || true
}

write_server_settings() {
    # Of the votes 4, 3 and the tie-breaker's 2, any two are a majority. Unlike equal votes, they let a
    # master go on when its only partner is a tie-breaker that then dies.
    local votes=3
    [[ $OWN_IP != *.1 ]] || votes=4
    install -d "$RUN"
    put_template server.cnf "$RUN/server.cnf"
}

# start_server OPTION...
start_server() {
    rm -f "$RUN/stopped"
    put_file "$RUN/options" <<<"OPTIONS=$*"
    systemctl reset-failed "$SERVER" 2>/dev/null || true
    systemctl start "$SERVER"
}

has_complete_copy() {
    [[ -d $DATA/scmt && ! -e $DATA/sst_in_progress ]]
}

# offline OPTION...: runs the server's program once, while the server is stopped.
offline() {
    install -d -o mysql -m 700 "$RUN/offline"
    setpriv --reuid mysql --regid mysql --clear-groups \
        mariadbd --defaults-file="$RUN/server.cnf" --skip-networking --socket="$RUN/offline/socket" "$@"
}

stop_replica() {
    systemctl stop scmt-replica.service "$SERVER"
    rm -f "$RUN/stopped"
}
