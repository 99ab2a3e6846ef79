#!/usr/bin/env bats
# Cards are flashed, copied and moved, and boards are replaced. The tests run in order.
# shellcheck disable=SC2016

load ../helpers

setup_file() {
    fresh_cluster 1
    step plugins/mark/device.init.d/10-mark.sh 'echo ran >>/root/mark'
    scmt install-plugin mark --on node-1
}

@test "a re-flashed board gets its name, address and plugins back" {
    lab reflash board-1
    eventually 60 holds board-1 /root/mark ran
    settle 1
    [[ $(on board-1 hostname) == node-1 && $(events_of node-1) == *'reflashed connected' ]]
}

@test "a board that is re-flashed in the middle of a login is not waited for" {
    on board-1 sh -c 'echo "session required pam_exec.so /bin/sleep 600" >>/etc/pam.d/sudo'
    on master systemctl restart scmtd
    eventually 30 on board-1 sh -c 'grep -qzx 600 /proc/[0-9]*/cmdline'
    lab reflash board-1
    # The login would give up by itself after a minute.
    eventually 45 holds board-1 /root/mark ran
    settle 1
}

@test "a copy of a node's card becomes a node of its own" {
    lab copy-card board-1 board-2
    lab power-on board-2
    settle 2
    [[ $(on board-2 hostname) == node-2 && $(board_of node-1) == board-1 ]]
    [[ $(on board-1 cat /etc/machine-id) != "$(on board-2 cat /etc/machine-id)" ]]
}

@test "a card that comes back behind another MAC keeps its node, and is not set up again" {
    lab power-off board-1
    lab copy-card board-1 board-3
    lab power-on board-3
    eventually 60 node_is node-1 .mac "$(mac_of board-3)"
    settle 2
    [[ $(on board-3 ip -4 -o address show dev eth0) == *' 10.46.1.2/16 '* ]]
    holds board-3 /root/mark ran
    [[ $(scmt nodes --json | jq length) == 2 ]]
}

@test "replace-device hands a node to a board that is not plugged in yet" {
    run -2 scmt replace-device node-1 "$(mac_of board-4)"
    [[ $output == *'still answers'* ]]
    lab power-off board-3
    scmt replace-device node-1 "$(mac_of board-4)"
    lab power-on board-4
    eventually 60 holds board-4 /root/mark ran
    settle 2
    [[ $(on board-4 hostname) == node-1 ]]
}

@test "replace-device hands a node to a board that had joined under another name" {
    lab power-off board-4
    scmt replace-device node-1 node-2
    settle 1
    [[ $(on board-2 hostname) == node-1 && $(scmt nodes --json | jq -c 'map(.ip)') == '["10.46.1.2"]' ]]
}

@test "a second board on one MAC is reported, and does not take the node over" {
    lab copy-card board-2 board-5
    lab reflash board-2
    eventually 60 holds board-2 /root/mark ran
    settle 1
    lab power-off board-2
    lab copy-card board-5 board-2
    lab power-on board-2
    eventually 60 node_is node-1 .phase failed
    [[ $(node_field node-1 .error) == 'Two boards share its MAC'* ]]
    scmt retry node-1
    settle 1
}

@test "with admission by approval, no board is offered a password before it" {
    put master /etc/scmt/conf.d/admission.yaml <<<'admission: approve'
    on master systemctl restart scmtd
    lab reflash board-2 board-6
    for board in board-2 board-6; do
        eventually 60 node_is "$(mac_of "$board")" .phase pending
    done
    sleep 3
    for board in board-2 board-6; do
        run ! on "$board" journalctl --quiet --unit ssh --grep 'password'
    done
    [[ $(node_field node-1 .error) == 'It shows another host key'* ]]
    run -0 on master sh -c "scmt approve node-1 $(mac_of board-6) && scmt nodes"
    [[ $output != *failed* && $output != *'waits for approval'* ]]
    settle 2
    [[ $(board_of node-1) == board-2 ]]
}

@test "approving a MAC that no board has shown says so, and can be taken back" {
    [[ $(scmt approve 02:00:00:00:00:99) == *'no address yet'* ]]
    scmt remove-device 02:00:00:00:00:99
    [[ $(scmt nodes) != *02:00:00:00:00:99* ]]
}

@test "prepare-card writes what Raspberry Pi OS reads, and refuses what it does not know" {
    on master sh -c 'mkdir /media/bootfs && cd /media/bootfs && touch config.txt && printf "root=PARTUUID=1 rootwait\r\n" >cmdline.txt'
    scmt prepare-card /media/bootfs
    scmt prepare-card /media/bootfs
    [[ $(on master cat /media/bootfs/cmdline.txt) == 'root=PARTUUID=1 rootwait systemd.run=/boot/firmware/scmt-first-boot.sh systemd.run_success_action=reboot systemd.unit=kernel-command-line.target' ]]
    on master grep -F "$(scmt key | cut -d ' ' -f 2)" /media/bootfs/scmt-first-boot.sh
    on master test -e /media/bootfs/ssh -a -s /media/bootfs/userconf.txt
    run -2 scmt prepare-card /tmp
}
