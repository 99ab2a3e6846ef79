#!/bin/bash
# set-up.sh found|join INTERFACE PREFIX CLUSTER-IP OWN-IP PEER-IP: replaces this master's copy, and waits until it serves.
# "found" reads the daemon's password. "join" reads the group's key and the masters' key, each ended by a NUL.
# shellcheck source=SCRIPTDIR/common.sh
source /usr/share/scmt/replica/common.sh
INTERFACE=$2 PREFIX=$3 CLUSTER_IP=$4 OWN_IP=$5 PEER_IP=$6

# make_key NAME: a key with its certificate. That is valid from 1970, as a board may have no clock.
make_key() {
    keytool -genkeypair -keyalg EC -dname "CN=$1" -startdate 1970/01/01 -validity 73000 \
        -keystore "$draft/$1.p12" -storepass unused 2>/dev/null
    openssl pkcs12 -in "$draft/$1.p12" -passin pass:unused -nodes | sed -n '/^-----BEGIN/,/^-----END/p' >"$draft/$1.pem"
}

prepare_found() {
    read -r password
    make_key group
    make_key masters
}

# One try gives up after a second, so a single lost packet would fail it.
peer_serves() {
    for _ in {1..5}; do
        [[ $(peer_state "$draft/masters.pem") != serving ]] || return 0
        sleep 1
    done
    return 1
}

prepare_join() {
    local name key
    for name in group masters; do
        IFS= read -r -d '' key
        printf %s "$key" >"$draft/$name.pem"
    done
    if has_address "$INTERFACE" "$CLUSTER_IP" || has_address "$INTERFACE" "$PEER_IP"; then
        fail 'This is the active master, or it wrote this invitation. Run the command on the other machine.'
    fi
    ip link set dev "$INTERFACE" up
    for _ in {1..50}; do
        [[ $(<"/sys/class/net/$INTERFACE/carrier") != 1 ]] || break
        sleep 0.2
    done
    is_unused "$OWN_IP" ||
        fail "$INTERFACE has no cable, or the cluster has a standby already. To replace that, switch it off first."
    take_own_address
    if ! peer_serves; then
        [[ -e $REPLICA/addresses ]] || ip address delete "$OWN_IP/$PREFIX" dev "$INTERFACE"
        fail "The master at $PEER_IP does not answer on $INTERFACE, or it has ended that pair." \
            "Check the cable, and run 'scmt standby invite FILE' on the master again."
    fi
}

create_database() {
    write_server_settings
    mariadb-install-db --defaults-file="$RUN/server.cnf" --user=mysql --wsrep-on=OFF --skip-test-db \
        --auth-root-authentication-method=socket --auth-root-socket-user=mysql >/dev/null
    # Only a grant with CREATE may name a table that Galera has yet to make.
    offline --wsrep-on=OFF --bootstrap 2>"$draft/log" <<END || fail "$(grep ERROR "$draft/log")"
FLUSH PRIVILEGES;
CREATE DATABASE scmt;
GRANT ALL ON scmt.* TO scmt@127.0.0.1 IDENTIFIED BY '$password';
GRANT SELECT, CREATE ON mysql.wsrep_cluster_members TO scmt@127.0.0.1;
END
    local export=/var/lib/scmt/state/tie-breaker/export
    put_file "$export/group.pem" 600 <"$REPLICA/group.pem"
    put_file "$export/addresses" <<<"gcomm://$OWN_IP:7273,$PEER_IP:7273"
    put_file "$export/times" <<<"$GROUP_TIMES"
}

[[ (! -e /usr/sbin/mysqld || -e /usr/sbin/mariadbd) && (! -e /usr/bin/mysql || -e /usr/bin/mariadb) ]] ||
    fail "Two masters need MariaDB, whose package would remove this machine's MySQL. Remove that first, or set database.url."
mkdir -p "$SCMT_STATE_DIR"
hold_back mariadb-server mariadb.service
install_packages mariadb-server mariadb-backup iputils-arping openssl >/dev/null </dev/null
! has_command ufw || ufw allow in on "$INTERFACE" comment SCMT >/dev/null

draft=$(mktemp -d)
trap 'rm -r "$draft"' EXIT
"prepare_$1"

[[ $1 != join ]] || systemctl stop scmtd.service
stop_replica
rm -rf "$REPLICA"
install -d -g mysql -m 750 "$REPLICA"
install -d -o mysql -g mysql -m 700 "$DATA"
install -g mysql -m 640 "$draft"/*.pem "$REPLICA"
[[ $1 != found ]] || create_database
sync --file-system "$REPLICA"
put_file "$REPLICA/addresses" <<<"$INTERFACE $PREFIX $CLUSTER_IP $OWN_IP $PEER_IP"
sync --file-system "$REPLICA"

restart_service scmt-replica.service
# A copy takes as long as it needs, so only the time in between counts.
for ((idle = 0; ; idle++)); do
    state=$(own_state)
    [[ $state != serving ]] || break
    [[ $state != joining ]] || idle=$((idle - 1))
    ((idle < 60)) || fail 'The database does not start. See: journalctl -u scmt-replica -u scmt-replica-server'
    sleep 0.5
done
