# shellcheck shell=bash disable=SC2016
# Two masters, master and master-2. They replicate their database, or have a MariaDB on master-3.

paired_cluster() {
    start_masters "$("$LAB/lib/call" newest_package)"
    join_masters "$1" "?certificate=$(certify_database)"
}

# start_masters PACKAGE
start_masters() {
    local host
    lab up
    lab power-on master-2 master-3
    lab install "$1"
    lab install master-2 "$1"
    for host in master master-2; do change_factory_password $host; done
    install_on master-3 mariadb-server
}

# join_masters BOARDS [URL-QUERY]
join_masters() {
    put master-3 /etc/mysql/mariadb.conf.d/99-lab.cnf <<<$'[mysqld]\nbind-address = 0.0.0.0\nskip-name-resolve'
    on master-3 systemctl restart mariadb
    on master-3 mariadb <<<"CREATE DATABASE scmt; GRANT ALL ON scmt.* TO scmt IDENTIFIED BY 'secret'"
    put master /etc/scmt/conf.d/database.yaml 600 <<<"database: {url: 'jdbc:mysql://198.51.100.4/scmt${2-}', user: scmt, password: secret}"
    scmt init --interface eth1
    add_boards "$1"
    scmt standby invite /cluster/invitation
    on master-2 scmt standby join /cluster/invitation --interface eth1
    eventually 30 stands_by master-2
}

# As the manual says. It prints the fingerprint.
certify_database() {
    on master-3 sh -ec 'cd /etc/mysql
        openssl req -x509 -newkey rsa:2048 -nodes -days 36500 -subj /CN=database -keyout scmt.key -out scmt.pem 2>/dev/null
        chown mysql scmt.key
        printf "[mysqld]\nssl-cert = /etc/mysql/scmt.pem\nssl-key = /etc/mysql/scmt.key\n" >conf.d/scmt.cnf
        openssl x509 -in scmt.pem -noout -fingerprint -sha256 | cut -d= -f2'
}

# The master that has the cluster's address. It fails if none has, or both.
active() {
    local host found=()
    for host in master master-2; do
        ! has_the_address "$host" || found+=("$host")
    done
    ((${#found[@]} == 1)) && echo "${found[0]}"
}

has_the_address() {
    [[ $(on "$1" ip -4 -o address 2>/dev/null) == *' 10.46.1.1/'* ]]
}

other_than() {
    if [[ $1 == master ]]; then echo master-2; else echo master; fi
}

# In place of the helper of that name: commands go to whichever master is active.
scmt() {
    on "$(active || echo master)" scmt "$@"
}

stands_by() {
    on "$1" scmt standby --json | jq -e '.[] | select(.answering) | .state == "standby"' &&
        ! has_the_address "$1" && ! on "$1" systemctl --quiet is-active scmt-dhcpd &&
        on "$(other_than "$1")" scmt standby --json | jq -e 'map(.state) - ["tie-breaker"] | sort == ["active", "standby"]'
}

# serves HOST: DHCP, the dashboard, and a command on every node.
serves() {
    has_the_address "$1" && [[ $(on "$1" ss -Hulpn 'sport = :67') ]] &&
        on "$1" curl --silent --fail --max-time 1 --output /dev/null localhost:7269/login &&
        on "$1" scmt exec -w @all -- true
}

# strike FAULT HOST, and mend FAULT HOST
strike() {
    case $1 in
        power) lab power-off "$2" ;;
        partition) lab unplug "${2/master/uplink}" "$2" ;;
        database) lab unplug "${2/master/uplink}" ;;
        cable) lab unplug "$2" ;;
        pause) on "$2" systemctl kill --kill-whom=main --signal=STOP scmtd ;;
    esac
}

mend() {
    lab plug "${2/master/uplink}" "$2"
    lab power-on "$2"
    [[ $1 != pause ]] || on "$2" systemctl kill --kill-whom=main --signal=CONT scmtd
}

# replicated_pair BOARDS: from the embedded database, with no third machine.
replicated_pair() {
    lab up
    lab power-on master-2
    lab install
    lab install master-2
    for host in master master-2; do change_factory_password $host; done
    scmt init --interface eth1
    add_boards "$1"
    scmt group add before-the-pair node-1
    invite_and_join master master-2
}

# invite_and_join ACTIVE NEW
invite_and_join() {
    on "$1" scmt standby invite invitation
    on "$1" cat invitation | put "$2" invitation 600
    on "$2" scmt standby join invitation --interface eth1
    eventually 30 stands_by "$2"
    eventually 90 tie_breaker
}

# Prints the node's name. It fails unless there is exactly one.
tie_breaker() {
    scmt standby --json | jq -er 'map(select(.state == "tie-breaker").name) | select(length == 1)[0]'
}

is_whole() {
    local holder
    holder=$(active) && serves "$holder" && stands_by "$(other_than "$holder")" && tie_breaker
}
