#!/usr/bin/env bats
# The plugin engine, with small plugins of an admin's own. The tests run in order.
# shellcheck disable=SC2016

load ../helpers

setup_file() {
    fresh_cluster 2
}

@test "new-plugin writes a plugin that works" {
    scmt new-plugin greeter
    run -0 scmt install-plugin greeter
    [[ $output == *'greeter is ready on 2 nodes'*'/etc/greeter.txt'* ]]
    holds node-2 /etc/greeter.txt 'Hello from node-2!'
    holds master /etc/greeter.members 'node-1 node-2'
    [[ $(scmt plugins) =~ greeter\ +installed\ +2\ ready ]]
}

@test "a dry run prints only the steps that a setting affects, and changes nothing" {
    step plugins/greeter/device.init.d/20-count.sh 'echo ran >>/root/count'
    settle 2
    [[ $(scmt install-plugin greeter --set greeting=Hej --dry-run --json | jq -c 'map([.step, .hosts])') == \
        '[["10-greet.sh",["node-1","node-2"]]]' ]]
    holds node-1 /etc/greeter.txt 'Hello from node-1!'
}

@test "a setting stays text, and reruns only what it affects" {
    value='$(touch /root/oops) "&" `id` {{SCMT_LIB}} \n é'
    scmt install-plugin greeter --set "greeting=$value"
    [[ $(on node-1 cat /etc/greeter.txt) == "$value from node-1!" ]]
    holds node-1 /root/count ran
}

@test "--on narrows a plugin, and @all widens it again" {
    scmt install-plugin greeter --on node-2
    on node-1 test ! -e /etc/greeter.txt
    holds master /etc/greeter.members node-2
    scmt install-plugin greeter --on @all
    holds master /etc/greeter.members 'node-1 node-2'
}

@test "mistakes are named before anything changes" {
    run -2 scmt install-plugin greter
    [[ $output == *'Did you mean greeter?'* ]]
    run -2 scmt install-plugin greeter --set greting=x
    [[ $output == *'Did you mean greeting?'* ]]
    put master /etc/scmt/plugins/hen/plugin.yaml <<<'requires: [egg]'
    put master /etc/scmt/plugins/egg/plugin.yaml <<<'requires: [hen]'
    run -2 scmt install-plugin hen
    [[ $output == *cycle* ]]
    step plugins/rare/device.check.d/10-packages.sh 'source "$SCMT_LIB"; require_packages make no-such-package'
    run -2 scmt install-plugin rare
    [[ $output == *'node-[1-2]'*'offers no package no-such-package.'* ]]
    [[ $(scmt plugins --json | jq -r 'map(select(.state == "installed").name) | join(" ")') == greeter ]]
}

@test "a step from Windows runs, and a file that would be skipped is named" {
    step plugins/typed/device.init.d/10-windows.sh $'\xef\xbb\xbf#!/bin/bash\r\necho fine >/root/windows\r'
    step plugins/typed/device.init.d/20-forgot 'echo never'
    step plugins/typed/devices.init.d/10-lost.sh 'echo never'
    run -0 scmt install-plugin typed
    [[ $output == *'Did you mean device.init.d?'*'20-forgot does not run'* ]]
    holds node-1 /root/windows fine
}

@test "what the master exports reaches the nodes, for root alone" {
    step plugins/secret/master.init.d/10-make.sh 'mkdir -p "$SCMT_STATE_DIR/export"; echo hush >"$SCMT_STATE_DIR/export/key"'
    step plugins/secret/device.init.d/10-use.sh 'cp "$SCMT_STATE_DIR/export/key" /root/key'
    scmt install-plugin secret
    holds node-2 /root/key hush
    run ! on node-2 su odroid -c 'cat /var/lib/scmt/state/secret/export/key'
}

@test "a failure on one node leaves the others, and keeps that node off the list" {
    put master /etc/scmt/plugins/picky/plugin.yaml <<<'requires: [greeter]'
    step plugins/picky/device.init.d/10-try.sh '[[ $SCMT_NODE_ID == 1 || -e /root/mended ]]'
    step plugins/picky/master.members.d/10-list.sh 'cut -f 1 "$SCMT_MEMBERS_FILE" >/root/picky'
    run -1 scmt install-plugin picky
    holds master /root/picky node-1
    node_is node-2 .plugins.picky failed
    node_is node-2 .phase ready
    on node-2 touch /root/mended
    eventually 60 holds master /root/picky 'node-1 node-2'
}

@test "a required plugin cannot be uninstalled" {
    run -2 scmt uninstall-plugin greeter
    [[ $output == *'required by picky'* ]]
}

@test "an install and an uninstall both reach a board that was down" {
    board=$(board_of node-2)
    lab unplug "$board"
    eventually 30 node_is node-2 .health down
    step plugins/late/device.init.d/10-mark.sh 'touch /root/late'
    scmt install-plugin late
    scmt uninstall-plugin picky greeter
    on node-1 test ! -e /etc/greeter.txt
    on master test ! -e /etc/greeter.members
    on "$board" test -e /etc/greeter.txt
    lab plug "$board"
    settle 2
    on "$board" test -e /root/late -a ! -e /etc/greeter.txt
    [[ $(scmt plugins greeter --json | jq -r '.[0].state') == available ]]
}

@test "with master.compute the master takes a plugin's device steps, and none of the core's" {
    put master /etc/scmt/conf.d/compute.yaml <<<'master: {compute: true}'
    on master systemctl restart scmtd
    scmt install-plugin greeter --set greeting=Hi
    holds master /etc/greeter.txt 'Hi from master!'
    holds master /etc/greeter.members 'master node-1 node-2'
    [[ $(on master hostname) == workstation ]]
}
