#!/usr/bin/env bats
# Draining, rebooting, upgrading, finding, renumbering and switching off.
# shellcheck disable=SC2016 # Single quotes are for a shell in the lab.
# bats file_tags=slow
load ../helpers

setup_file() {
    fresh_cluster 3
    step event.d/master.removenode.d/50-note.sh 'echo "$SCMT_NODE_NAME $SCMT_REASON" >>/root/left'
    step event.d/master.members.d/50-note.sh 'cut -f 1 "$SCMT_MEMBERS_FILE" >/root/members'
    settle 3
}

boots() {
    scmt exec -a --json -- cat /proc/sys/kernel/random/boot_id | jq -r '.[].stdout' | xargs
}

@test "a drained node is no member until it is resumed, whatever the daemon does" {
    scmt drain node-2
    holds master /root/left 'node-2 drained'
    holds master /root/members 'node-1 node-3'
    on master systemctl restart scmtd
    settle 2
    node_is node-2 .drained true
    [[ $(scmt exec -w @drained -- echo x) == 'node-2: x' ]]
    scmt resume @drained
    holds master /root/members 'node-1 node-2 node-3'
}

@test "a reboot goes from node to node" {
    read -r -a before < <(boots)
    step event.d/device.reboot.d/10-note.sh 'echo "$SCMT_NODE_NAME" >>/cluster/rebooted'
    run -0 scmt reboot 'node-[1-2]'
    [[ $output == *'node-1: rebooted'*'node-2: device.reboot.d/'*'node-[1-2]: rebooted' ]]
    read -r -a after < <(boots)
    [[ ${before[0]} != "${after[0]}" && ${before[1]} != "${after[1]}" && ${before[2]} == "${after[2]}" ]]
    holds master /cluster/rebooted 'node-1 node-2'
}

@test "a node that does not come back stops the reboot" {
    board=$(board_of node-1)
    step event.d/device.reboot.d/10-note.sh 'source "$SCMT_LIB"; detach systemctl poweroff; exit 75'
    run -1 scmt reboot @all --timeout 5
    [[ $output == *'node-1: It did not come back within 5 s'* && $output == *'node-[2-3]: It was skipped, since node-1 failed.'* ]]
    on master rm /etc/scmt/event.d/device.reboot.d/10-note.sh
    lab power-off "$board"
    lab power-on "$board"
    eventually 60 scmt exec -a -- true
}

# Makes apt believe that a node has an old version of a small package.
age_a_package() {
    on "$1" sed -i '/^Package: bash-completion$/,/^Version:/ s/^Version: .*/&~old/' /var/lib/dpkg/status
}

@test "an upgrade installs updates, and stops at the first failure" {
    install_on node-1 bash-completion
    age_a_package node-1
    put node-2 /etc/apt/sources.list.d/gone.list <<<'deb http://10.46.1.1:9/gone bookworm main'
    put node-2 /etc/apt/apt.conf.d/99quick <<<'Acquire::Retries::Delay false;'
    run -1 scmt upgrade @all
    [[ $output == *'node-1: Packages upgraded: 1.'* && $output == *'node-3: It was skipped, since node-2 failed.'* ]]
    said=$(on node-1 dpkg-query -W -f '${Version}' bash-completion)
    [[ $said != *old ]]
    [[ $(scmt log node-2) == *'exit 100'*device.upgrade.d*'Failed to fetch'* ]]
}

@test "locate blinks the LEDs, and restores them also when it is cut short" {
    run -1 scmt locate node-1 --seconds 1
    [[ $output == *'no LED'* ]]
    on node-1 bash -c 'mount -t tmpfs tmpfs /sys/class && mkdir -p /sys/class/leds/ACT && cd /sys/class/leds/ACT &&
        echo 7 >brightness && echo 255 >max_brightness && echo "none [mmc0] heartbeat" >trigger'
    led=/sys/class/leds/ACT board=$(board_of node-1)
    on master bash -c 'scmt locate node-1 --seconds 600 & echo $! >/root/pid' &>/dev/null 3>&-
    eventually 20 holds "$board" $led/brightness 255
    eventually 20 holds "$board" $led/brightness 0
    on master bash -c 'kill $(</root/pid)'
    eventually 10 holds "$board" $led/trigger mmc0
    holds "$board" $led/brightness 7
    on node-1 umount /sys/class
}

@test "renumber swaps two nodes, and each board keeps its groups and plugins" {
    first=$(node_field node-1 .mac) third=$(node_field node-3 .mac)
    scmt group add top node-3
    step plugins/one/device.init.d/10-note.sh 'sleep 3; echo "$SCMT_NODE_NAME" | tee /root/one >/srv/common/one'
    step plugins/one/master.newnode.d/10-note.sh 'echo "$SCMT_NODE_NAME as $(cat /srv/common/one)" >>/root/joined'
    scmt install-plugin one --on node-3
    on master rm /root/left
    scmt renumber node-3 1
    settle 3
    node_is node-1 .mac "$third"
    node_is node-3 .mac "$first"
    [[ $(scmt nodeset --fold '@top&@one') == node-1 ]]
    holds node-1 /root/one node-1
    [[ $(scmt exec -w node-1 -- 'echo $HOSTNAME $(hostname -I) $(getent hosts node-3)') == 'node-1: node-1 10.46.1.2 10.46.1.4 node-3' ]]
    [[ $(scmt ssh node-3 hostname) == node-3 ]]
    holds master /root/members 'node-1 node-2 node-3'
    on master grep -x 'node-3 removed' /root/left
    holds master /root/joined 'node-3 as node-3 node-1 as node-1'
    run -2 scmt renumber node-1 0
}

@test "poweroff asks first" {
    run -2 scmt poweroff node-2 <<<n
    [[ $output == 'Switch off node-2?'* ]]
    scmt exec -w node-2 -- true
    scmt poweroff node-2 <<<y
    node_is node-2 .health off
}
