#!/bin/bash
# The root shell that runs people's commands, one at a time. Keeping it open saves a sudo for each.
# A request is a count and that many fields, each ended by NUL: MARK ACCOUNT WORD...
# A line follows it: "none", or "input" and then the command's input up to the end of ours.
# The answer is "started PID", the command's output, and on both streams NUL, MARK and three digits.
# shellcheck disable=SC2046 # Names of variables have no spaces.
export -n $(compgen -e)
export PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin LANG=C.UTF-8
umask 022
cd / || exit 1

# One word is a line for the shell. Several are a program and its arguments, and stay as they are.
# shellcheck disable=SC2016
interpret='cd 2>/dev/null; if (($# == 1)); then eval "set --; $1"; else "$@"; fi'

# become ACCOUNT WORD...: the account is NAME, or NAME:UID to rule out a namesake.
become() {
    local name=${1%:*} uid=0 gid=0 home=/root switch=()
    echo "started $BASHPID"
    if [[ $1 != root ]]; then
        IFS=: read -r _ _ uid gid _ home _ < <(getent passwd -- "$name")
        if [[ ! $uid || ($1 == *:* && $uid != "${1#*:}") ]]; then
            echo "scmt: this host has no account $name, or not the cluster's. See: scmt log $HOSTNAME" >&2
            exit 126
        fi
        # Or the command could not open /dev/stderr.
        chown "$uid" /proc/self/fd/{0,1,2}
        switch=(setpriv --reuid "$uid" --regid "$gid" --init-groups)
    fi
    # A session of its own is what stop.sh looks for.
    HOME=$home USER=$name LOGNAME=$name SHELL=/bin/bash \
        exec setsid "${switch[@]}" bash --norc -c "$interpret" bash "${@:2}"
}

# Fails once any input has come, since the rest of it must never be read as a request.
pass_input() {
    local kind
    read -r kind
    [[ $kind == none ]] && return
    cat
    return 1
}

# The command gets pipes. With our own streams, whatever it left behind could talk to the next one.
serve() {
    local status
    {
        become "${@:2}" 2>&1 >&3 3>&- 4>&- | cat >&4
        exit "${PIPESTATUS[0]}"
    } 4>&2 2>/dev/null 3>&1 | cat
    status=${PIPESTATUS[0]}
    printf '\0%s%03d' "$1" "$status" >&2
    printf '\0%s%03d' "$1" "$status"
}

while read -r -d '' count && mapfile -t -d '' -n "$count" request && ((${#request[@]} == count)); do
    pass_input | serve "${request[@]}"
    ((PIPESTATUS[0] == 0)) || exit 0
done
