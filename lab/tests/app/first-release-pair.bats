#!/usr/bin/env bats
# Two masters of the first release are upgraded, and its backup is restored. The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow
load ../helpers
load ../standby

setup_file() {
    start_masters "$("$LAB/release-package" cc0671d)"
    join_masters 2
    scmt new-plugin greeter
    scmt install-plugin greeter --set greeting=Hej --on node-2
    scmt user add ada
    scmt group add rack node-2
    scmt queue set class --weight 3
    scmt token create --role viewer --name wall >"$BATS_FILE_TMPDIR/token"
    scmt backup /cluster/first.tar.gz
    inventory >"$BATS_FILE_TMPDIR/before"
}

inventory() {
    scmt nodes --json | jq -c '.[] | {name, mac, ip, phase, health, groups, plugins}'
    scmt user list
    scmt token list
    scmt queue --json | jq -c '.[] | {name, weight}'
    scmt exec -w @rack cat /etc/greeter.txt
}

has_everything() {
    settle 2
    diff "$BATS_FILE_TMPDIR/before" <(inventory)
    on "$(active)" env "SCMT_TOKEN=$(<"$BATS_FILE_TMPDIR/token")" scmt nodes
    [[ $(on "$(active)" su - ada -c 'scmt exec -w @rack whoami') == 'node-2: ada' ]]
}

@test "the active master is upgraded, then the standby, and nothing is lost" {
    lab install
    eventually 90 serves master
    lab install master-2
    eventually 90 stands_by master-2
    has_everything
    scmt events --json | jq -e 'all(.kind != "step-failed")'
}

@test "the upgraded standby takes over, and the first master comes back as its standby" {
    key=$(scmt recovery-key)
    lab power-off master
    eventually 90 serves master-2
    has_everything
    [[ $(scmt recovery-key) == "$key" ]]
    lab power-on master
    eventually 90 stands_by master
}

@test "the pair's old backup restores on one new master, with no database server" {
    lab power-off master-2 master-3
    lab reflash master
    lab install
    change_factory_password master
    scmt restore /cluster/first.tar.gz
    has_everything
    [[ $(scmt standby) == *'This master is alone'* ]]
}
