#!/usr/bin/env bats
# Boards go and come back. The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers

setup_file() {
    fresh_master
    step event.d/master.newnode.d/50-note.sh 'echo "+$SCMT_NODE_NAME" >>/root/$SCMT_NODE_NAME'
    step event.d/master.removenode.d/50-note.sh 'echo "$SCMT_REASON" >>/root/$SCMT_NODE_NAME'
    step event.d/master.members.d/50-note.sh 'cut -f 1 "$SCMT_MEMBERS_FILE" >/root/members'
    step event.d/device.init.d/80-first.sh 'echo first >>/root/ran'
    scmt init --interface eth1
    add_boards 2
}

@test "each member is announced once" {
    holds master /root/node-1 +node-1
    holds master /root/members 'node-1 node-2'
}

@test "a pulled cable shows as down, with its event and its steps" {
    lab unplug "$(board_of node-1)"
    eventually 30 holds master /root/node-1 '+node-1 disconnected'
    node_is node-1 .health down
    node_is node-1 .phase ready
    [[ $(events_of node-1) == *' disconnected' ]]
    settle 1
    holds master /root/members node-2
}

@test "the board returns, gets the step that it missed and repeats no other" {
    step event.d/device.init.d/81-missed.sh 'echo missed >>/root/ran'
    settle 1
    holds node-2 /root/ran 'first missed'
    lab plug "$(board_of node-1)"
    settle 2
    holds node-1 /root/ran 'first missed'
    holds master /root/node-1 '+node-1 disconnected +node-1'
    holds master /root/members 'node-1 node-2'
    [[ $(events_of node-1) == *' disconnected reconnected' ]]
}

@test "a few lost probes are no disconnection" {
    on master nft -f - <<<'table ip loss { chain in { type filter hook input priority 0; ip saddr 10.46.1.3 drop; }; }'
    sleep 2.5
    on master nft delete table ip loss
    sleep 8
    [[ $(events_of node-2) == 'enrolled connected' ]]
}

@test "a board too busy to run sshd is no disconnection" {
    on node-2 pkill -STOP sshd
    sleep 15
    on node-2 pkill -CONT sshd
    [[ $(events_of node-2) == 'enrolled connected' ]]
}

@test "a board without sshd is unavailable rather than down" {
    on node-2 sh -c 'systemctl stop ssh && pkill sshd'
    eventually 40 node_is node-2 .health unavailable
}

@test "a login that a step ends at once still ends the silence before it" {
    step event.d/device.init.d/82-brief.sh 'echo "$SCMT_ATTEMPT" >>/root/attempts
        ((SCMT_NODE_ID == 1 || SCMT_ATTEMPT > 1)) || exit 75'
    settle 1
    # The heartbeat looks once a second, and this login is over sooner.
    on node-2 systemctl start ssh
    settle 2
    holds node-2 /root/attempts '1 2'
    [[ $(events_of node-2) == 'enrolled connected disconnected reconnected' ]]
}

@test "a failing step is shown, stops that node alone, and passes after a retry" {
    step event.d/device.init.d/85-picky.sh '[[ $SCMT_NODE_ID != 2 || -e /root/mended ]] || { echo "no space for widgets"; exit 7; }'
    step event.d/device.init.d/86-later.sh 'echo later >>/root/ran'
    scmt wait --timeout 60
    run -1 scmt retry node-2
    [[ $output == *'node-2: device.init.d/85-picky.sh failed with exit status 7'*'no space for widgets'* ]]
    node_is node-2 .phase failed
    [[ $(scmt log node-2) == *'exit 7'*'no space for widgets'* ]]
    holds node-1 /root/ran 'first missed later'
    holds node-2 /root/ran 'first missed'
    on node-2 touch /root/mended
    scmt retry node-2
    holds node-2 /root/ran 'first missed later'
    node_is node-2 .error null
}

@test "a step that reboots its board is run again afterwards" {
    step event.d/device.init.d/90-reboot.sh '[[ $SCMT_NODE_ID == 1 ]] || exit 0
        if [[ ! -e /root/asked ]]; then touch /root/asked /run/old-boot; systemctl reboot; exit 75; fi
        [[ ! -e /run/old-boot ]] && touch /root/rebooted'
    eventually 90 on node-1 test -e /root/rebooted
    settle 2
}

@test "a step that fails twice is held, members stay members, and mending it goes on by itself" {
    add_boards 4
    step event.d/device.init.d/95-typo.sh 'echo "$SCMT_NODE_NAME" >>/cluster/reached; exit 1'
    scmt wait --timeout 60
    [[ $(on master sort -u /cluster/reached | xargs) == 'node-1 node-2' ]]
    held='95-typo.sh is held, as it failed on node-1 and node-2'
    [[ $(scmt nodes) == *"node-[3-4]: device.init.d/$held"* && $(scmt events) == *change-held*"$held"* ]]
    run -1 scmt doctor
    [[ $output == *"$held"* ]]
    eventually 20 bash -c '"$0" enter master scmt alerts | grep change-held' "$LAB/lab"
    holds master /root/members 'node-1 node-2 node-3 node-4'
    [[ $(scmt exec -b -- echo here) == *'node-[1-4]'* ]]

    on master systemctl restart scmtd
    settle 4
    run -1 scmt retry node-4
    [[ $(on master sort -u /cluster/reached | xargs) == 'node-1 node-2 node-4' ]]

    step event.d/device.init.d/95-typo.sh 'touch /root/mended-typo'
    eventually 30 scmt exec -- test -e /root/mended-typo
    scmt remove-device 'node-[3-4]'
}

@test "a removed member is announced as removed" {
    on master truncate -s 0 /root/node-2
    scmt remove-device node-2
    holds master /root/node-2 removed
    holds master /root/members node-1
}
