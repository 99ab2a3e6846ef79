#!/bin/bash
# Starts the server whenever that is safe. Galera itself cannot start again once no member has the majority.
#
# A master joins the other if that one serves. If both are stopped, the one with the later transaction starts a new
# group. A master starts one without hearing the other only if the other was out of the group when this one stopped.
# shellcheck source=SCRIPTDIR/common.sh
source /usr/share/scmt/replica/common.sh

# In rounds of about a second. Galera gets that long to mend the group itself.
PATIENCE=4
# A board may need minutes to start a new group after a crash.
PATIENCE_FOR_NEW_GROUP=300
# Galera stays a joiner for good if the cable was out while it fetched its copy. A restart keeps what has arrived.
PATIENCE_AFTER_COPY=45

# Sets position, as Galera writes it, and publishes its number.
recover() {
    local number=none saved log
    position='' was_alone=''
    if has_complete_copy; then
        # Its disk may only be full, so the other master must not take this copy for an empty one.
        number=unreadable
        [[ ! -e $UNSYNCED ]] || number=unsynced
        log=$(offline --wsrep-recover 2>&1) || grep ERROR <<<"$log" || true
        position=$(sed -n 's/.*WSREP: Recovered position: \([^,]*\).*/\1/p' <<<"$log")
    fi
    if [[ $position ]]; then
        number=${position#*:}
        saved=$(sed -n 's/^seqno: *//p' "$DATA/grastate.dat" 2>/dev/null) || true
        ((${saved:--1} <= number)) || number=$saved position=${position%:*}:$saved
    fi
    put_file "$RUN/stopped" <<<"stopped $number"
}

# Galera stores each group's members before it sends data to a newcomer. So a master that is not among them is behind.
peer_was_out() {
    [[ $position ]] || return 1
    # The database is new.
    [[ -e $DATA/mysql/wsrep_cluster_members.frm ]] || return 0
    if [[ ! $was_alone ]]; then
        rm -f "$RUN/offline/count"
        offline --wsrep-on=OFF --bootstrap 2>/dev/null <<END && was_alone=$(<"$RUN/offline/count")
SELECT COUNT(*) = 0 FROM mysql.wsrep_cluster_members WHERE node_name = '$PEER_IP' INTO OUTFILE '$RUN/offline/count';
END
    fi
    [[ $was_alone == 1 ]]
}

# is_ahead OWN-NUMBER PEER-NUMBER
is_ahead() {
    [[ $1 =~ ^-?[0-9]+$ && $2 =~ ^(none|unsynced|-?[0-9]+)$ ]] || return 1
    [[ $2 == @(none|unsynced) ]] || (($1 > $2)) || [[ $1 == "$2" && $OWN_IP < $PEER_IP ]]
}

join_group() {
    # A copy that cannot catch up is replaced by a full one.
    if [[ ! $position ]] || ((++joins > 3)); then
        rm -f "$DATA/grastate.dat"
        position=''
    fi
    echo "Joining $PEER_IP."
    touch "$UNSYNCED"
    sync "$REPLICA"
    start_server ${position:+"--wsrep-start-position=$position"}
}

sync_copy() {
    [[ -e $UNSYNCED ]] || return 0
    sync --file-system "$DATA" && rm "$UNSYNCED" && sync "$REPLICA"
}

# start_group REASON
start_group() {
    echo "Starting a new group, as $1."
    # Without the history's UUID in this file, Galera would count from 0 again, and an older copy would seem to be ahead.
    printf '%s\n' '# GALERA saved state' 'version: 2.1' "uuid: ${position%:*}" 'seqno: -1' 'safe_to_bootstrap: 1' |
        put_file "$DATA/grastate.dat"
    chown mysql: "$DATA/grastate.dat"
    patience=$PATIENCE_FOR_NEW_GROUP
    start_server --wsrep-new-cluster "--wsrep-start-position=$position"
}

# start_if_safe OWN-NUMBER PEER-STATE
start_if_safe() {
    if [[ $2 == serving ]]; then
        join_group
    elif [[ $2 == stopped* ]] && is_ahead "$1" "${2#stopped }"; then
        start_group "this master is at transaction $1, and the other at ${2#stopped }"
    # The other master may have been told to go on alone. It then has the cluster's address.
    elif [[ $2 == @(''|recovering|*unreadable) ]] && peer_was_out && is_unused "$CLUSTER_IP"; then
        start_group 'the other master was out of the last one'
    fi
}

# stop_if_stuck OWN-STATE PEER-STATE: a stopped server can compare its position, or join anew.
stop_if_stuck() {
    local limit=$patience
    [[ "$1 $2" != 'joining serving' ]] || limit=$PATIENCE_AFTER_COPY
    # The copy may take any time. The server opens its socket afterwards.
    if [[ ! $2 || ("$1 $2" == 'joining serving' && ! -S /run/scmt-replica-server/socket) ]]; then
        stuck=0
    elif ((++stuck > limit)); then
        echo "Stopping the server, which is $1 while the other master is $2."
        # An orderly exit would hand its votes to the tie-breaker, and can hang.
        systemctl kill --signal=KILL "$SERVER"
        stuck=0
    fi
}

read_addresses
write_server_settings
rm -f "$RUN/stopped"
keys=$REPLICA/masters.pem
# Not bound to this master's address, which may not be there yet.
socat -U "OPENSSL-LISTEN:$STATE_PORT,reuseaddr,fork,max-children=8,range=$PEER_IP/32,cert=$keys,cafile=$keys" \
    "EXEC:bash $SCMT_DIR/state.sh" 2>/dev/null &
listener=$!

stuck=0 joins=0 patience=$PATIENCE
while kill -0 $listener; do
    state=$(own_state)
    case $state in
        serving)
            stuck=0 joins=0 patience=$PATIENCE
            sync_copy
            sleep 2
            ;;
        recovering) patience=$PATIENCE && recover ;;
        *unreadable | *unsynced) sleep 5 && recover ;;&
        stopped*) take_own_address && start_if_safe "$(cut -d ' ' -f 2 "$RUN/stopped")" "$(peer_state "$keys")" ;;
        *) stop_if_stuck "$state" "$(peer_state "$keys")" ;;
    esac
    sleep 1
done
fail "Cannot listen on port $STATE_PORT."
