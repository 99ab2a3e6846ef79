#!/usr/bin/env bats
# The cluster as one file, as an admin uses it from day to day.
# shellcheck disable=SC2016 # Single quotes are for a shell in the lab.
load ../helpers

setup_file() {
    fresh_cluster 3
    scmt new-plugin greeter
    put master /root/cluster.yaml <<'END'
groups:
  left: node-[1-2]
plugins:
  greeter: {on: "@left", settings: {greeting: {file: greeting.txt}}}
packages:
  - {names: [cron, jq], on: "@left"}
files:
  - {path: /etc/default/cron, on: "@left", template: "# {{SCMT_NODE_NAME}}", restart: cron}
  - {path: /opt/notes/ada.txt, content: hello, owner: ada, mode: 600}
services:
  - {name: cron, on: "@left"}
users:
  ada: {}
END
    put master /root/greeting.txt <<<Hej
}

# having COMMAND: the nodes on which it passes.
having() {
    scmt exec -N -w @all -- "if { $1; } >/dev/null 2>&1; then hostname; fi" | sort | xargs
}

@test "a faulty file and a dry run change nothing" {
    before=$(scmt export)
    printf 'groups:\n  left: node-9\nuser:\n' | put master /root/bad.yaml
    run -2 scmt apply bad.yaml
    [[ $output == *'bad.yaml:2: There is no node'*'bad.yaml:3: unknown key'*'Did you mean users?'* ]]
    run -2 scmt apply - <<<'packages: [{names: [tmux, no-such-package]}]'
    [[ $output == *'offers no package no-such-package'* ]]
    run -0 scmt apply --dry-run cluster.yaml
    [[ $output == *'+ group left: node-[1-2]'*'+ plugin greeter'*'+ user ada'*'Nothing was changed'* ]]
    [[ $(scmt export) == "$before" ]]
}

@test "apply makes the cluster so, and a second run changes nothing" {
    run -0 scmt apply cluster.yaml
    [[ $output == *'First password of ada'*'Applied 8 changes.' ]]
    [[ $(having 'jq --version && systemctl is-active cron && grep Hej /etc/greeter.txt') == 'node-1 node-2' ]]
    [[ $(having '[ "$(stat -c %U:%G:%a /opt/notes/ada.txt)" = ada:ada:600 ]') == 'node-1 node-2 node-3' ]]
    holds node-2 /etc/default/cron '# node-2'
    [[ $(scmt apply cluster.yaml) == 'Nothing to change.' ]]
    on master systemctl restart scmtd
    [[ $(scmt export | scmt apply --prune -) == 'Nothing to change.' ]]
    run -2 as ada 'scmt export'
    [[ $output == *'may not use export'* ]]
    run -2 as ada 'scmt install-package tmux'
    [[ $output == *'may not use install-package'* ]]
}

@test "check finds drift, and apply mends it" {
    [[ $(scmt apply --check cluster.yaml) == 'Nothing has drifted.' ]]
    on node-1 dpkg --remove jq
    on node-1 systemctl disable --now cron
    on node-2 sh -c 'echo "# edited" >/etc/default/cron'
    pid=$(on node-2 systemctl show --value --property MainPID cron)
    run -1 scmt apply --check cluster.yaml
    [[ $output == *'node-1: package jq is missing'*'node-1: service cron is not running'*'node-2: file /etc/default/cron has other content'* ]]
    run -1 scmt doctor node-1
    [[ $output == *'The package jq is missing.'* ]]
    scmt apply cluster.yaml
    [[ $(scmt apply --check) == 'Nothing has drifted.' ]]
    differ "$pid" "$(on node-2 systemctl show --value --property MainPID cron)"
}

@test "a scope follows its group, and a pulled cable uninstalls nothing" {
    board=$(board_of node-2)
    lab unplug "$board"
    eventually 30 node_is node-2 .health down
    run -1 scmt apply --check
    [[ $output == *'node-2: not checked, as it is unreachable'* ]]
    run -0 scmt group add left node-3
    [[ $output == *'Adding to node-3: plugin greeter'* ]]
    run -2 scmt group remove left
    [[ $output == *'would be uninstalled'* ]]
    scmt group remove left node-1
    lab plug "$board"
    eventually 60 node_is node-2 .health up
    settle 3
    [[ $(having 'test -e /etc/greeter.txt') == 'node-2 node-3' ]]
    [[ $(having 'command -v jq') == 'node-2 node-3' ]]
    [[ $(scmt log node-2) != *uninstall* ]]
}

@test "install-package is the same for one use, and leaves what a plugin needs" {
    scmt install-package tmux procps --on node-1
    step plugins/needy/device.init.d/10-tmux.sh 'source "$SCMT_LIB"; install_packages tmux'
    scmt install-plugin needy --on node-1
    [[ $(scmt export) == *'{names: [procps, tmux], on: node-1}'* ]]
    scmt uninstall-package tmux
    [[ $(having 'command -v tmux') == node-1 ]]
}

@test "a unit that ends by itself is no drift, and a package stays while another needs it" {
    scmt apply - <<'END'
packages: [{names: gcc, on: node-3}, {names: cpp, on: node-3}]
files:
  - {path: /etc/apt/apt.conf.d/70mine, on: node-3, content: 'Acquire::Languages "none";'}
  - {path: /etc/systemd/system/once.service, on: node-3, content: "[Service]\nType=oneshot\nExecStart=/bin/touch /root/once\n"}
services: [{name: once, on: node-3}]
END
    on node-3 test -e /root/once
    [[ $(scmt apply --check) == 'Nothing has drifted.' ]]
    scmt uninstall-package cpp
    on node-3 cpp --version
    scmt uninstall-package gcc
    [[ $(having 'test ! -e /usr/bin/gcc') == 'node-1 node-2 node-3' ]]
}

@test "prune asks first, touches only the file's sections, and keeps users' files" {
    as ada 'echo mine >note'
    printf 'users:\nfiles:\n' | put master /root/less.yaml
    run -0 scmt apply less.yaml
    [[ $output == *'kept without --prune: file '*'Nothing to change.' ]]
    run -2 scmt apply --prune less.yaml <<<n
    [[ $output == *'- user ada'*'Nothing was changed.'* ]]
    on master id ada
    scmt apply --prune less.yaml <<<y
    [[ $(scmt user list --json) == '[]' ]]
    holds master /cluster/home/ada/note mine
    [[ $(having 'test ! -e /opt/notes/ada.txt') == 'node-1 node-2 node-3' ]]
    [[ $(having 'grep READ_ENV /etc/default/cron && test -e /etc/greeter.txt') == 'node-2 node-3' ]]
}
