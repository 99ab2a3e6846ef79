#!/usr/bin/env bats
# Two masters that replicate their database, and a board that breaks the tie. The tests run in order.
# shellcheck disable=SC2016,SC2030,SC2031
# bats file_tags=slow
load ../helpers
load ../standby

setup_file() {
    replicated_pair 2
    echo before-the-pair >"$BATS_FILE_TMPDIR/acknowledged"
}

teardown() {
    local host
    for host in master master-2; do
        [[ ${BATS_TEST_COMPLETED:-} ]] || on $host journalctl -u scmtd -u scmt-replica --lines 30 --output short-precise || true
    done
}

# acknowledge NAME: makes a change, which no later test may lose.
acknowledge() {
    scmt group add "$1" node-1
    echo "$1" >>"$BATS_FILE_TMPDIR/acknowledged"
}

nothing_is_lost() {
    local group
    for group in $(<"$BATS_FILE_TMPDIR/acknowledged"); do
        [[ $(scmt nodeset --fold "@$group") == node-1 ]] || return 1
    done
}

active_daemon() {
    on "$(active)" systemctl show --value --property MainPID scmtd
}

tie_breaker_is() {
    [[ $(tie_breaker) == "$1" ]]
}

@test "invite and join are all that it takes, and only one board gets a key" {
    nothing_is_lost
    scmt standby >&3
    tie_breaker_is node-1
    scmt doctor master --json | jq -e 'map(select(.check | IN("standby", "tie-breaker", "database"))) == []'
    on master test ! -e /var/lib/scmt/database
    [[ ! $(on node-2 find /var/lib/scmt /etc -name group.pem -o -name scmt-tie-breaker.pem) ]]
    run -1 on node-1 su nobody -s /bin/sh -c 'cat /etc/scmt-tie-breaker.pem'
    cannot_connect node-1 10.46.255.1 7271
    run -2 scmt uninstall-plugin tie-breaker
    [[ $output == *'comes and goes'* ]]
}

@test "the invitation is refused on a master of the pair, and so is a restore" {
    run -1 on master scmt standby join invitation --interface eth1
    [[ $output == *'This is the active master'* ]]
    scmt backup /root/backup.tar.gz
    run -2 scmt restore --force /root/backup.tar.gz
    [[ $output == *'scmt standby end'* ]]
    is_whole
}

@test "the standby or the tie-breaker may die unnoticed, and another board then takes the vote" {
    daemon=$(active_daemon)
    lab power-off master-2
    acknowledge without-standby
    lab power-on master-2
    eventually 90 stands_by master-2
    board=$(board_of node-1)
    lab power-off "$board"
    acknowledge without-tie-breaker
    eventually 90 tie_breaker_is node-2
    lab power-on "$board"
    settle 2
    eventually 60 is_whole
    [[ $(active_daemon) == "$daemon" ]]
}

@test "the other master takes over from one that loses its power, its cable or its daemon" {
    local faults=(power cable pause)
    for ((round = 0; round < ${STANDBY_ROUNDS:-6}; round++)); do
        fault=${faults[round % 3]} old=$(active)
        acknowledge "round-$round"
        start=${EPOCHREALTIME/[.,]/}
        strike "$fault" "$old"
        eventually 90 serves "$(other_than "$old")"
        echo "# $fault: served again after $(((${EPOCHREALTIME/[.,]/} - start) / 1000)) ms" >&3
        nothing_is_lost
        mend "$fault" "$old"
        eventually 120 is_whole
    done
}

@test "no takeover comes while every core is busy" {
    local before loops=()
    before=$(scmt events --json | jq 'map(select(.kind == "takeover")) | length')
    for ((core = 0; core < 2 * $(nproc); core++)); do
        timeout "${BUSY_SECONDS:-60}" sh -c 'while :; do :; done' 3>&- &
        loops+=($!)
    done
    holder=$(active)
    daemon=$(on "$holder" systemctl show --value --property MainPID scmtd)
    wait "${loops[@]}" || true
    [[ $(active) == "$holder" && $(on "$holder" systemctl show --value --property MainPID scmtd) == "$daemon" ]]
    scmt events --json | jq -e "map(select(.kind == \"takeover\")) | length == $before"
}

@test "after all have lost power at once, the cluster comes back by itself" {
    acknowledge before-the-cut
    lab power-off master master-2 board-1 board-2
    lab power-on master master-2 board-1 board-2
    eventually 180 is_whole
    nothing_is_lost
}

@test "a master that is behind waits, and one that was last in the group starts alone" {
    last=$(active) behind=$(other_than "$last")
    lab power-off "$behind"
    acknowledge only-on-one
    lab power-off "$last"
    lab power-on "$behind"
    sleep 20
    run -1 active
    lab power-off "$behind"
    lab power-on "$last"
    eventually 120 serves "$last"
    lab power-on "$behind"
    eventually 120 is_whole
    nothing_is_lost
}

@test "both masters shut down in order, and the one that is behind boots first" {
    last=$(active) behind=$(other_than "$last")
    on "$behind" systemctl stop scmtd scmt-replica scmt-replica-server
    acknowledge after-a-shutdown
    on "$last" systemctl stop scmtd scmt-replica scmt-replica-server
    on "$behind" systemctl start scmtd
    on "$last" systemctl start scmtd
    eventually 120 is_whole
    nothing_is_lost
}

@test "a standby whose copy is damaged fetches a new one" {
    standby=$(other_than "$(active)") daemon=$(active_daemon)
    on "$standby" sh -c 'systemctl stop scmt-replica scmt-replica-server
        for file in ibdata1 ib_logfile0; do echo damaged >/var/lib/scmt/replica/data/$file; done
        systemctl start scmt-replica'
    sleep 12
    eventually 120 is_whole
    [[ $(active_daemon) == "$daemon" ]]
}

doctor_names_the_command() {
    [[ $(on "$1" scmt doctor 2>&1) == *'sudo scmt standby end --force'* ]]
}

@test "if a master never returns, doctor names the command that brings the cluster back" {
    gone=$(active) left=$(other_than "$gone")
    run -1 on "$left" scmt standby end --force
    [[ $output == *'The other master is running'* ]]
    acknowledge before-the-end
    sleep 1
    lab power-off master master-2
    lab power-on "$left"
    eventually 60 doctor_names_the_command "$left"
    on "$left" scmt standby end --force
    eventually 90 serves "$left"
    nothing_is_lost
}

@test "a new pair begins, and standby end leads back to one master on the embedded database" {
    left=$(active) new=$(other_than "$left")
    lab reflash "$new"
    if [[ $new == master ]]; then lab install; else lab install "$new"; fi
    invite_and_join "$left" "$new"
    # It has the machine id that it had before.
    on "$new" test -e /etc/systemd/system/scmt-dhcpd.service
    acknowledge in-the-new-pair
    scmt standby end
    nothing_is_lost
    settle 2
    on "$left" test ! -e /var/lib/scmt/replica
    [[ ! $(scmt exec -- find /etc /var/lib/scmt -name group.pem -o -name scmt-tie-breaker.pem) ]]
    run -1 on "$new" scmt nodes
    lab power-off "$left"
    lab power-on "$left"
    eventually 90 serves "$left"
    nothing_is_lost
}
