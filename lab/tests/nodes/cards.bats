#!/usr/bin/env bats
# Cards are flashed, copied and moved, and boards are replaced. The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow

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
    differ "$(on board-1 cat /etc/machine-id)" "$(on board-2 cat /etc/machine-id)"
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
        finds_nothing on "$board" journalctl --quiet --unit ssh --grep 'password'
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
    said=$(scmt nodes)
    [[ $said != *02:00:00:00:00:99* ]]
}

# runs_first_boot FOLDER: systemd makes its unit from the card's command line, as it would from the kernel's.
runs_first_boot() {
    on master sh -ec 'mkdir -p /media/bootfs && cd /media/bootfs && touch config.txt && printf "root=PARTUUID=1 rootwait\r\n" >cmdline.txt'
    scmt prepare-card /media/bootfs
    scmt prepare-card /media/bootfs
    on master test -e /media/bootfs/ssh -a -s /media/bootfs/userconf.txt
    on master tar -C /media/bootfs -c . | on board-7 sh -ec "mkdir -p $1; tar -C $1 -x"
    on board-7 sh -ec "rm -rf /var/lib/scmt /run/systemd/system/kernel-command-line.*
        SYSTEMD_PROC_CMDLINE=\$(cat $1/cmdline.txt) /lib/systemd/system-generators/systemd-run-generator /run/systemd/system /tmp /tmp
        rm /run/systemd/system/default.target
        sed -i '/Action=/d; /^Standard/d' /run/systemd/system/kernel-command-line.service
        systemctl daemon-reload
        systemctl start kernel-command-line.service"
    on board-7 grep -F "$(scmt key | cut -d ' ' -f 2)" /var/lib/scmt/login/.ssh/authorized_keys
    holds board-7 "$1/cmdline.txt" 'root=PARTUUID=1 rootwait'
    on board-7 test ! -e "$1/scmt-first-boot.sh"
}

@test "a prepared Raspberry Pi OS card runs its script wherever it is mounted, and an unknown card is refused" {
    lab unplug board-7
    lab power-on board-7
    runs_first_boot /boot
    runs_first_boot /boot/firmware
    run -2 scmt prepare-card /tmp
}

@test "a card that is prepared on another machine needs the master's key" {
    lab unplug master-2
    lab power-on master-2
    lab install master-2
    on master-2 sh -ec 'mkdir -p /media/bootfs && cd /media/bootfs && touch config.txt && echo root=PARTUUID=1 >cmdline.txt'
    [[ $(on master-2 scmt prepare-card /media/bootfs) == *'run this again with --key'* ]]
    own=$(on master-2 cut -d ' ' -f 2 /var/lib/scmt/keys/id_ed25519.pub)
    scmt key | put master-2 /root/master.pub
    said=$(on master-2 scmt prepare-card /media/bootfs --key /root/master.pub)
    [[ $said != *--key* ]]
    on master-2 grep -rF "$(scmt key | cut -d ' ' -f 2)" /media/bootfs
    run -1 on master-2 grep -rF "$own" /media/bootfs
    lab power-off master-2
}
