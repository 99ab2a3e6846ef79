# shellcheck shell=bash
# The accounts of "scmt user". Only those that carry this mark are ever changed.
_USER_MARK='SCMT user'

# Makes this host's accounts follow SCMT_USERS_FILE. One user's conflict does not block the others.
follow_users() {
    local -A entries=()
    local line name id wish clashes=()
    while IFS= read -r line; do
        entries[${line%%:*}]=$line
    done </etc/passwd
    while IFS=$'\t' read -r name id wish _; do
        if [[ ${entries[$name]-} == "$name:x:$id:$id:$_USER_MARK"[:,]* ]]; then
            [[ $wish == present ]] || _delete_account "$name" "$name"
        elif [[ $wish == present ]]; then
            _add_user "$name" "$id" || clashes+=("$name (UID $id)")
        fi
    done <"$SCMT_USERS_FILE"
    ((${#clashes[@]} == 0)) || fail "$HOSTNAME has an account or a group of its own with the name or number of: ${clashes[*]}." \
        "Remove that there, or remove the user with: scmt user remove NAME"
}

remove_users() {
    local name
    while read -r name; do
        _delete_account "$name" "$name"
    done < <(getent passwd | awk -F: -v mark="^$_USER_MARK(,|$)" '$5 ~ mark { print $1 }')
}

_add_user() {
    [[ ! $(getent passwd "$1" "$2") ]] || return
    # The group is there already if an earlier run was interrupted.
    [[ $(getent group "$1") == "$1:x:$2:"* ]] || groupadd --gid "$2" "$1" || return
    _make_account "$1" "$2" "$_USER_MARK"
}
