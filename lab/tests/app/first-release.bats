#!/usr/bin/env bats
# A live cluster of the first release is upgraded by installing the package. The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers
load ../jobs

setup_file() {
    local released
    released=$("$LAB/release-package" cc0671d)
    lab up
    lab install "$released"
    # A package that changes these files would stop at dpkg's question.
    on master sh -c 'echo "steps: {parallel: 7}" >>/etc/scmt/scmt.yaml; echo "- user: mine" >>/etc/scmt/credentials.yaml'
    scmt init --interface eth1
    lab power-on board-{1..3}
    settle 3
    on node-3 chpasswd <<<odroid:the-owners-own

    scmt new-plugin greeter
    step plugins/greeter/master.init.d/10-print.sh 'echo "$SCMT_SETTING_GREETING"'
    scmt install-plugin greeter --set greeting=https://u:hush-url@example.org/ --on 'node-[1-2]'
    scmt install-plugin slurm --set slots=2
    scmt user add ada
    scmt group add rack node-2
    scmt queue set class --weight 3
    scmt token create --role viewer --name wall >"$BATS_FILE_TMPDIR/token"
    scmt drain node-3
    as ada 'echo "years of work" >thesis.txt
        scmt submit --follow --queue class -- echo first
        scmt submit --tasks 4 -- "echo begun >>marks; until [ -e go ]; do sleep 0.2; done; echo ended >>marks"
        scmt submit -- echo queued'
    eventually 30 job_is 2 .state running
    [[ $(scmt log master) == *hush-url* ]]
    inventory >"$BATS_FILE_TMPDIR/before"

    lab install
    settle 2
}

inventory() {
    scmt nodes --json | jq -c '.[] | {name, mac, ip, phase, health, drained, groups, plugins}'
    scmt user list
    scmt token list
    scmt queue --json | jq -c '.[] | {name, weight}'
    scmt jobs --json | jq -c '.[] | {id, user, queue, state, slurmId}'
    scmt events --json | jq -c '.[:20][]'
    on master cksum /etc/munge/munge.key /etc/greeter.members /cluster/home/ada/thesis.txt
    on node-2 cat /etc/greeter.txt
}

@test "nothing is lost, and no node is disconnected" {
    diff "$BATS_FILE_TMPDIR/before" <(inventory)
    on master env "SCMT_TOKEN=$(<"$BATS_FILE_TMPDIR/token")" scmt nodes
    [[ $(as ada 'scmt exec -w @rack whoami') == 'node-2: ada' ]]
    scmt events --json | jq -e 'all(.kind != "disconnected" and .kind != "step-failed")'
}

@test "the running job ends well at its first attempt, and the queued one follows" {
    as ada 'touch go'
    eventually 60 no_job_is_open
    scmt jobs --json | jq -e 'length == 3 and all(.state == "done" and .reruns == 0)'
    holds master /cluster/home/ada/marks 'begun ended'
    [[ $(as ada 'scmt output 1') == first ]]
}

@test "the nodes lose their factory passwords, and the owner's stay" {
    run ! opens node-1 odroid odroid
    [[ $output == *'Authentication failure'* ]]
    opens node-1 odroid "$(scmt password node-1)"
    opens node-3 odroid the-owners-own
    opens master odroid odroid
}

@test "a password that an old log holds is gone from it" {
    [[ $(scmt log master) == *'https://u:***@example.org/'* ]]
}
