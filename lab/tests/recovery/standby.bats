#!/usr/bin/env bats
# One master fails, and the other goes on. The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow
load ../helpers
load ../jobs
load ../standby

FAULTS=(power partition pause database cable)

# The plugin notes each of its steps in /cluster. The middle one waits, on the master in even rounds and on its first node in odd ones.
setup_file() {
    paired_cluster 2
    local place note='echo "$HOSTNAME ${0##*/}" >>/cluster/steps-$SCMT_SETTING_ROUND'
    put master /etc/scmt/plugins/tally/plugin.yaml <<<'settings: {round: 0, gate: none}'
    for place in master device; do
        step plugins/tally/$place.init.d/10-before.sh "$note"
        step plugins/tally/$place.init.d/20-gate.sh '[[ $SCMT_SETTING_GATE == '$place' ]] || exit 0
            touch /cluster/waits-$SCMT_SETTING_ROUND-$HOSTNAME
            until [[ -e /cluster/go-$SCMT_SETTING_ROUND ]]; do sleep 0.1; done'
        step plugins/tally/$place.init.d/30-after.sh "$note"
    done
}

standing() {
    scmt nodes --json | jq -c 'map({id, name, mac, ip, phase, health})'
}

@test "the standby refuses commands, has the same keys, and takes over when asked" {
    run -1 on master-2 scmt nodes
    [[ $output == *'is the standby'*10.46.1.1* ]]
    cmp <(on master cat /var/lib/scmt/keys/id_ed25519) <(on master-2 cat /var/lib/scmt/keys/id_ed25519)
    scmt user add ada
    on master curl --silent --cookie-jar /cluster/cookies "$(scmt dashboard 2>/dev/null)"
    scmt standby switch
    eventually 60 serves master-2
    on master-2 curl --silent --fail --cookie /cluster/cookies localhost:7269/api/v1/identity
    eventually 60 stands_by master
    settle 2
    [[ $(on master-2 su - ada -c 'scmt exec -w node-1 id -un') == 'node-1: ada' ]]
}

@test "a standby whose port was restarted takes the address, and users' passwords are there" {
    on master-2 chpasswd <<<ada:her-own-choice
    on master sh -c 'networkctl down eth1; sleep 2; networkctl up eth1'
    sleep 10
    for heir in master master-2; do
        eventually 60 stands_by "$heir"
        scmt standby switch
        eventually 90 serves "$heir"
        eventually 30 opens "$heir" ada her-own-choice
    done
    eventually 60 stands_by master
}

standby_findings_are() {
    [[ $(scmt doctor master --json | jq 'map(select(.check == "standby")) | length') == "$1" ]]
}

@test "a standby that cannot store its files is a finding, and is not switched to" {
    eventually 30 standby_findings_are 0
    # A file of its own keeps a folder where the active master has a file.
    on master sh -c 'mkdir /etc/extra && touch /etc/extra/mine.local.yaml && mv /etc/extra /etc/scmt/'
    on master-2 touch /etc/scmt/extra
    eventually 30 standby_findings_are 1
    run -1 scmt standby switch
    [[ $output == *'out of date'*'cannot store them'* ]]
    [[ $(on master journalctl -u scmtd | grep -c 'out of date: /etc/scmt/') == 1 ]]

    on master rm /etc/scmt/extra/mine.local.yaml
    eventually 30 standby_findings_are 0
    on master test -f /etc/scmt/extra
}

@test "a full /run costs the active master nothing" {
    holder=$(active)
    on "$holder" sh -c 'mount -o remount,size=$(($(df --output=used /run | tail -1) + 1024))k /run'
    # For longer than the lease's term, and again and again, as other programs free some room.
    on "$holder" sh -c 'for _ in $(seq 150); do cat /dev/zero >>/run/full; sleep 0.1; done 2>/dev/null'
    has_the_address "$holder"
    on "$holder" sh -c 'rm /run/full; mount -o remount,size=20% /run'
}

@test "a master whose keepalived has stopped hands over, and is not switched back to" {
    holder=$(active)
    on "$holder" systemctl stop scmt-keepalived
    eventually 90 serves "$(other_than "$holder")"
    eventually 60 stands_by "$holder"
    run -1 scmt standby switch
    [[ $output == *'scmt-keepalived is not running'* ]]
    on "$holder" systemctl start scmt-keepalived
    eventually 30 standby_findings_are 0
}

@test "twenty requests for 40,000 jobs are all answered" {
    on master-3 mariadb scmt <<<"INSERT INTO jobs SELECT seq, 'ada', 'default', '', '', 0, CONCAT(REPEAT('x', 200), CHAR(0)),
        '/cluster/home/ada', 1, 0, 'DONE', seq, 0, 'node-1', 0, 0, 0, '', NULL, 0 FROM seq_1_to_40000"
    scmt token create --role viewer | sed 's/^/Authorization: Bearer /' | put "$(active)" /root/header
    run -0 on "$(active)" sh -c 'for _ in $(seq 20); do
        curl --silent --header @/root/header localhost:7269/api/v1/jobs | tr { "\n" | grep -c "^.id.:" &
    done; wait'
    [[ $(sort <<<"$output" | uniq -c | xargs) == '20 40000' ]]
    on master-3 mariadb scmt <<<'DELETE FROM jobs'
}

# round NUMBER FAULT
round() {
    local old new gate=device waiting='node-*' start
    old=$(active) new=$(other_than "$old")
    (($1 % 2)) || gate=master waiting=$(on "$old" hostname)
    scmt install-plugin tally --set "round=$1" --set gate=$gate --no-wait
    eventually 60 on mirror sh -c "ls /cluster/waits-$1-$waiting"
    scmt group add "round-$1" node-1

    start=${EPOCHREALTIME/[.,]/}
    strike "$2" "$old"
    eventually 90 serves "$new"
    echo "# round $1, $2: served again after $(((${EPOCHREALTIME/[.,]/} - start) / 1000)) ms" >&3
    on mirror touch "/cluster/go-$1"
    settle 2
    mend "$2" "$old"
    eventually 90 stands_by "$old"

    # Each master has its own steps. The old one must not have gone on with them.
    diff <(on mirror sort "/cluster/steps-$1") <({
        printf '%s 10-before.sh\n' node-1 node-2 "$(on "$old" hostname)" "$(on "$new" hostname)"
        printf '%s 30-after.sh\n' node-1 node-2 "$(on "$new" hostname)"
        [[ $gate == master ]] || echo "$(on "$old" hostname) 30-after.sh"
    } | sort)
    [[ $(scmt nodeset --fold "@round-$1") == node-1 ]]
}

@test "through twenty faults no step and no change is lost or doubled" {
    before=$(standing)
    for ((number = 1; number <= ${STANDBY_ROUNDS:-20}; number++)); do
        round $number "${FAULTS[number % 5]}"
        [[ $(standing) == "$before" ]]
    done
    scmt events --json | jq -e 'map(select(.kind == "enrolled" or .kind == "connected")) | length == 4'
}

@test "a board that is half set up when the power goes is finished by the other master" {
    old=$(active)
    scmt approve "$(mac_of board-3)"
    lab power-on board-3
    eventually 60 node_is "$(mac_of board-3)" .name node-3
    strike power "$old"
    eventually 90 serves "$(other_than "$old")"
    settle 3
    [[ $(on board-3 hostname -I) == '10.46.1.4 '* ]]
    mend power "$old"
    eventually 90 stands_by "$old"
}

@test "jobs run under either master" {
    scmt install-plugin slurm --set slots=2
    for _ in 1 2; do
        [[ $(on "$(active)" su - ada -c 'timeout 120 scmt submit --follow hostname') == node-? ]]
        old=$(active)
        scmt standby switch
        eventually 60 serves "$(other_than "$old")"
        settle 3
        eventually 60 stands_by "$old"
    done
}

@test "the pair ends, and the active master goes on alone" {
    last=$(active)
    scmt standby end
    eventually 30 serves "$last"
    run -1 on "$(other_than "$last")" scmt nodes
    [[ $output == *'no longer one of the pair'* ]]
    lab power-off "$last"
    lab power-on "$last"
    eventually 90 serves "$last"
}
