# shellcheck shell=bash
# What the system tests share. They use SCMT as an admin would: installed from its package.

bats_require_minimum_version 1.5.0
LAB=${BASH_SOURCE[0]%/*}/..

# Bats shows this if the test has failed. The lab is gone by the time that anyone reads it.
teardown() {
    [[ ${BATS_TEST_COMPLETED:-} ]] || timeout 20 "$LAB/lab" enter master journalctl --unit scmtd --lines 60 --no-hostname --output short-precise || true
}

lab() {
    "$LAB/lab" "$@"
}

# on HOST COMMAND...: HOST is master, mirror, board-N or node-N.
on() {
    local host=$1
    [[ $host != node-* ]] || host=$(board_of "$host")
    lab enter "$host" "${@:2}"
}

scmt() {
    on master scmt "$@"
}

# jq 1.6 passes -e when there is no input, as after a command that failed.
jq() {
    [[ $1 == -e* ]] || { command jq "$@"; return; }
    local said
    said=$(command jq "$@") && [[ $said ]] && echo "$said"
}

# as USER SCRIPT: in a login shell on the master.
as() {
    on master su - "$1" -c "$2"
}

# put HOST PATH <CONTENT
put() {
    on "$1" install -D -m "${3:-644}" /dev/stdin "$2"
}

# install_on HOST PACKAGE...
install_on() {
    on "$1" sh -c 'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "$@"' sh "${@:2}"
}

# fresh_master: a new lab with the package installed, and nothing else done.
fresh_master() {
    lab up
    lab install
    change_factory_password master
}

# change_factory_password HOST: as its owner must, before it takes users.
change_factory_password() {
    on "$1" sh -c 'echo odroid:the-owners-own | chpasswd'
}

# opens HOST USER PASSWORD: as at its console.
opens() {
    on "$1" setpriv --reuid nobody --regid nogroup --clear-groups su "$2" -c true <<<"$3"
}

# fresh_cluster N: boards are switched on after init, when they need not wait for DHCP to try again.
fresh_cluster() {
    fresh_master
    scmt init --interface eth1
    add_boards "$1"
}

add_boards() {
    local boards
    [[ $(scmt user list --json) == '[]' ]] || scmt approve --any
    mapfile -t boards < <(seq -f 'board-%g' "$1")
    lab power-on "${boards[@]}"
    settle "$1"
}

settle() {
    scmt wait --nodes "$1" --timeout 600
}

# node_field NODE|MAC JQ-PATH
node_field() {
    scmt nodes --json "$1" | jq -r ".[0]$2"
}

# node_is NODE|MAC JQ-PATH VALUE
node_is() {
    [[ $(node_field "$1" "$2") == "$3" ]]
}

mac_of() {
    printf '00:1e:06:30:0a:%02x\n' "${1#board-}"
}

board_of() {
    local mac
    mac=$(node_field "$1" .mac)
    echo "board-$((16#${mac##*:}))"
}

# events_of NODE: the kinds of its events, on one line.
events_of() {
    scmt events --json | jq -r --arg node "$1" '[.[] | select(.node == $node).kind] | join(" ")'
}

# holds HOST FILE TEXT: the file's lines, joined by spaces, are that text.
holds() {
    [[ $(on "$1" cat "$2" | xargs) == "$3" ]]
}

# eventually SECONDS COMMAND...: a failure shows what the last try printed.
eventually() {
    local deadline=$((SECONDS + $1)) said
    shift
    until said=$("$@" 2>&1); do
        if ((SECONDS >= deadline)); then
            printf 'never held: %s\n%s\n' "$*" "$said" >&2
            return 1
        fi
        sleep 0.3
    done
}

# fill_disk HOST: only for a host that has a card (LAB_CARD_MB).
# shellcheck disable=SC2016
fill_disk() {
    on "$1" sh -c 'fallocate --length 1T /filler; cat /dev/zero >>/filler; [ $(stat --file-system --format %a /) = 0 ]' 2>/dev/null
}

empty_disk() {
    on "$1" sh -c 'rm -f /filler; sync --file-system /'
}

daemon_pid() {
    on master systemctl show --value --property MainPID scmtd
}

# step OWNER-FOLDER/EVENT.d/NAME SCRIPT: drops a step into /etc/scmt.
step() {
    put master "/etc/scmt/$1" <<<"$2"
}

# use_mariadb [PASSWORD-IN-THE-SETTINGS]: installs a server on the master, if there is none.
use_mariadb() {
    install_on master mariadb-server
    on master mariadb <<<"CREATE DATABASE IF NOT EXISTS scmt; GRANT ALL ON scmt.* TO scmt@localhost IDENTIFIED BY 'right-secret'"
    put master /etc/scmt/conf.d/database.yaml 600 \
        <<<"database: {url: 'jdbc:mysql://localhost/scmt', user: scmt, password: ${1:-right-secret}}"
}

# metric_is HOST METRIC JQ-TEST
metric_is() {
    scmt top --json "$1" | jq -e ".[0].metrics.$2 | $3"
}

# fit_sensors NODE MILLIDEGREES: a stand-in for a thermal zone, which containers lack. It is found within a minute.
fit_sensors() {
    # shellcheck disable=SC2016
    on "$1" bash -c '[[ -d /run/class ]] || { mkdir /run/class && cp -a /sys/class/net /run/class/ && mount --bind /run/class /sys/class; }
        mkdir -p /sys/class/thermal/thermal_zone0 && echo "$0" >/sys/class/thermal/thermal_zone0/temp' "$2"
}

# start_mail_server: on the master's port 2525. Each message becomes a file in /root/mail/new.
start_mail_server() {
    install_on master python3-aiosmtpd
    on master systemd-run --quiet python3 -m aiosmtpd --nosetuid --listen 127.0.0.1:2525 --class aiosmtpd.handlers.Mailbox /root/mail
}

# finds_nothing COMMAND...: a search, such as grep, ends with status 1 and no error message.
finds_nothing() {
    local said status=0
    said=$("$@" 2>&1) || status=$?
    echo "$said"
    [[ $status == 1 && ! $said ]]
}

# differ TEXT TEXT: an empty one, as from a command that failed, does not count.
differ() {
    [[ $1 && $2 && $1 != "$2" ]]
}

# cannot_connect HOST ADDRESS PORT: the host is running, and gets no connection.
cannot_connect() {
    [[ $(on "$1" bash -c "timeout 2 bash -c ': </dev/tcp/$2/$3' 2>/dev/null || echo closed") == closed ]]
}
