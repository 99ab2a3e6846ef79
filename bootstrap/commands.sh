#!/bin/bash
# The root shell that runs people's commands, one at a time. Keeping it open saves a sudo for each.
# A request is a count and that many fields, each ended by NUL: fed|unfed MARK ACCOUNT WORD...
# If fed, a line follows it: "none", or "input" and then the command's input up to the end of ours.
# With "filtered SCRIPT" in the place of unfed, the output goes through that script, which can read our input on descriptor 5.
# The answer is "started PID PARENT", the command's output, and on both streams NUL, MARK and three digits.
# shellcheck disable=SC2046 # Names of variables have no spaces.
export -n $(compgen -e)
export PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
LANG=C
umask 022
cd / || exit 1

# One word is a line for the shell. Several are a program and its arguments, and stay as they are.
# shellcheck disable=SC2016
interpret='cd 2>/dev/null; if (($# == 1)); then eval "set --; $1"; else "$@"; fi'

# become ACCOUNT WORD...: the account is NAME, or NAME:UID to rule out another account of that name. NAME:UID:login is a user's own
# request, which the node may refuse as it would their login.
become() {
    local name=${1%%:*} uid=0 gid=0 home=/root switch=()
    # Past the relay, which then starts no process for a command that prints nothing.
    echo "started $BASHPID $$" >&5
    exec 5>&-
    if [[ $1 != root ]]; then
        IFS=: read -r _ _ uid gid _ home _ < <(getent passwd -- "$name")
        if [[ ! $uid || ($1 == *:* && $1: != "$name:$uid:"*) ]]; then
            echo "scmt: this host has no account $name, or not the cluster's. See: scmt log $HOSTNAME" >&2
            exit 126
        fi
        if [[ $1 == *:login && -x /usr/local/lib/scmt/may-log-in ]]; then
            /usr/local/lib/scmt/may-log-in "$uid" </dev/null || exit 126
            export SCMT_LOGIN=1
        fi
        # Or the command could not open /dev/stderr.
        chown "$uid" /proc/self/fd/{1,2}
        [[ ! -p /dev/stdin ]] || chown "$uid" /proc/self/fd/0
        switch=(setpriv --reuid "$uid" --regid "$gid" --init-groups)
    fi
    # Starting a shell takes longer than most programs do.
    if [[ $1 != root ]] || ! cd "$home" 2>/dev/null || ! type -P -- "$2" >/dev/null; then
        switch+=(bash --norc -c "$interpret" bash)
    fi
    # A session of its own is what stop.sh looks for.
    HOME=$home USER=$name LOGNAME=$name SHELL=/bin/bash LANG=C.UTF-8 exec setsid -- "${switch[@]}" "${@:2}"
}

# Fails once any input has come, since the rest of it must never be read as a request.
pass_input() {
    local kind
    read -r kind
    [[ $kind == none ]] && return
    cat
    return 1
}

# Like cat, which it starts only if there is something to pass on.
relay() {
    local first
    IFS= read -r -d '' -n 1 first || return
    if [[ $first ]]; then printf %s "$first"; else printf '\0'; fi
    exec cat
}

# serve MARK ACCOUNT WORD...
serve() {
    local status
    # Bash would report a command that was killed.
    { (become "${@:2}") 5>&1 >&3 2>&4 3>&- 4>&-; } 2>/dev/null
    status=$?
    exec 3>&- 4>&-
    wait "${relays[@]}"
    printf '\0%s%03d' "$1" "$status" >&2
    printf '\0%s%03d' "$1" "$status"
}

while true; do
    # Each command gets new pipes. With our own streams, its leftover processes could write into the next one's output.
    exec 3> >(relay)
    relays=($!)
    exec 4> >(exec 3>&- >&2 && relay)
    relays+=($!)
    read -r -d '' count && mapfile -t -d '' -n "$count" request && ((${#request[@]} == count)) || exit 0
    if [[ ${request[0]} == fed ]]; then
        serve "${request[@]:1}" < <(exec 3>&- 4>&- && pass_input)
        wait $! || exit 0
    elif [[ ${request[0]} == filtered ]]; then
        { exec 3> >(exec bash -c "${request[1]}" >&3 3>&- 4>&-); } 5<&0
        relays+=($!)
        serve "${request[@]:2}" </dev/null
    else
        serve "${request[@]:1}" </dev/null
    fi
done
