# shellcheck shell=bash
# Accounts that are the same on every host, with a home in /cluster.

_ACCOUNT_MARK='SCMT cluster account'
_SHELL_CHOICE=/var/lib/scmt/cluster-shell

# check_account NAME UID [GROUP]: names a clash with an account that SCMT did not make.
check_account() {
    local name=$1 id=$2 group=${3:-$1} holder advice='Choose another number with --set uid=NUMBER.'
    if [[ ! $id =~ ^[1-9][0-9]{2,4}$ ]] || ((id >= 60000)); then
        fail "'$id' is not a valid UID. Use a number from 100 to 59999."
    fi
    if holder=$(getent passwd "$id") && [[ ${holder%%:*} != "$name" ]]; then
        fail "UID $id, meant for $name, belongs to ${holder%%:*} on $HOSTNAME. $advice"
    fi
    if holder=$(getent group "$id") && [[ ${holder%%:*} != "$group" ]]; then
        fail "GID $id, meant for $group, belongs to ${holder%%:*} on $HOSTNAME. $advice"
    fi
    if holder=$(getent passwd "$name"); then
        [[ $holder == *":$_ACCOUNT_MARK:"* || $holder == "$name:x:$id:$id:"*":/cluster/home/$name:"* ]] ||
            fail "$HOSTNAME has its own $name, with UID $(id -u "$name"). Rename or remove that account."
    elif holder=$(getent group "$group") && [[ $holder != *":$id:"* ]]; then
        fail "$HOSTNAME has its own group $group, whose GID is not $id. Rename or remove that group."
    fi
}

# cluster_account NAME UID [GROUP]: on any host. The group gets the same number.
cluster_account() {
    local name=$1 id=$2 group=${3:-$1}
    check_account "$@"
    if ! getent passwd "$name" >/dev/null; then
        groupadd --force --gid "$id" "$group"
        _make_account "$name" "$id" "$_ACCOUNT_MARK"
    elif [[ $(id -u "$name") != "$id" ]]; then
        groupmod --gid "$id" "$group"
        # Without a home, usermod leaves the shared files to cluster_home on the master.
        usermod --uid "$id" --home /nonexistent "$name"
    fi
    [[ $(getent passwd "$name") == *":/cluster/home/$name:"* ]] || usermod --home "/cluster/home/$name" "$name"
    if _is_master_as_node; then
        _open_master_to "$name"
    fi
}

# _make_account NAME UID MARK: its group must be there. '*' is no password, where '!' would lock out keys too.
# So would a password's age, on a host that limits it.
_make_account() {
    useradd --uid "$2" --gid "$2" --comment "$3" --password '*' --key PASS_MAX_DAYS=-1 \
        --shell "$(_cluster_shell)" --no-create-home --home-dir "/cluster/home/$1" "$1"
}

_cluster_shell() {
    if [[ -e $_SHELL_CHOICE ]]; then cat "$_SHELL_CHOICE"; else echo /bin/bash; fi
}

# set_cluster_shell PROGRAM: the login shell of the cluster's accounts on this host, present and future.
set_cluster_shell() {
    local name
    # Dropbear refuses a shell that is not listed.
    if [[ $1 == /bin/bash ]]; then drop_block /etc/shells shell; else put_block /etc/shells shell <<<"$1"; fi
    put_file "$_SHELL_CHOICE" <<<"$1"
    while read -r name; do
        usermod --shell "$1" "$name"
    done < <(awk -F: -v shell="$1" '$6 == "/cluster/home/" $1 && $7 != shell { print $1 }' /etc/passwd)
}

# _delete_account NAME GROUP
_delete_account() {
    as_user "$1" kill -KILL -1 2>/dev/null </dev/null || true
    userdel --force "$1"
    ! getent group "$2" >/dev/null || groupdel "$2"
}

# With master.compute, the master runs device steps beside its own.
_is_master_as_node() {
    [[ $SCMT_NODE_ID == 0 && $SCMT_EVENT == device.* ]]
}

_open_master_to() {
    local keys
    install_packages openssh-server
    is_running ssh.service || is_running ssh.socket || start_service ssh.service
    keys=$(sed "s/^/master,$SCMT_MASTER_IP /" /etc/ssh/ssh_host_*_key.pub)
    as_user "$1" put_block "/cluster/home/$1/.ssh/known_hosts" master <<<"$keys"
}

# cluster_home NAME: on the master. Makes the home, and a key that opens the account on every node.
cluster_home() {
    local name=$1 home=/cluster/home/$1 key
    if [[ ! -d $home ]]; then
        mkdir -p /cluster/home
        cp -rT /etc/skel "$home"
    fi
    [[ $(stat -c %U "$home") == "$name" ]] || chown -hR "$name:" "$home"
    as_user "$name" install -d -m 700 "$home/.ssh"
    [[ -e $home/.ssh/id_ed25519 ]] ||
        as_user "$name" ssh-keygen -q -t ed25519 -N '' -C "$name@$SCMT_CLUSTER_NAME" -f "$home/.ssh/id_ed25519"
    key=$(as_user "$name" head -c 4096 "$home/.ssh/id_ed25519.pub")
    # The first line keeps the key from opening anything from outside. Dropbear knows no from=, and skips such a line.
    as_user "$name" put_block "$home/.ssh/authorized_keys" cluster <<<"from=\"!$SCMT_NETWORK,*\",restrict,command=\"/bin/false\" $key"$'\n'"$key"
}

# remove_account NAME [GROUP]: ends its processes. Its files stay.
remove_account() {
    ! _is_master_as_node || return 0
    [[ $(getent passwd "$1") == *":$_ACCOUNT_MARK:"* ]] || return 0
    _delete_account "$1" "${2:-$1}"
}

# as_user NAME COMMAND...: also runs this library's functions. Every file in a user's home
# is written this way, so that a link placed there cannot redirect root's writes.
as_user() {
    # shellcheck disable=SC2016
    ${_as_user_limit:+timeout --signal KILL "$_as_user_limit"} setpriv --reuid "$1" --regid "$(id -g "$1")" --init-groups \
        env HOME="/cluster/home/$1" USER="$1" LOGNAME="$1" \
        bash -c 'source "$SCMT_LIB" && "$@"' as_user "${@:2}"
}
