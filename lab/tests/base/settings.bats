#!/usr/bin/env bats
# Edits of the settings, with one daemon that is never restarted.
# shellcheck disable=SC2016

load ../helpers

setup_file() {
    fresh_master
    scmt init --interface eth1
    FIRST_PID=$(daemon_pid)
    export FIRST_PID
}

save() {
    put master /etc/scmt/conf.d/mine.yaml <<<"$1"
}

reload() {
    on master systemctl reload scmtd
}

has_rule() {
    scmt alerts rules --json | jq -e --arg name "$1" 'any(.[].rules[]; .name == $name)'
}

warns_of() {
    scmt events --json | jq -e --arg text "$1" 'any(.kind == "warning" and (.message | contains($text)))'
}

@test "an edit takes effect by itself, and a step that uses it runs again" {
    step event.d/master.init.d/99-note.sh 'echo "$SCMT_MASTER_COMPUTES" >/root/computes'
    eventually 15 holds master /root/computes false
    save $'master: {compute: true}\nalerts: {rules: {busy: load>900}}'
    eventually 15 holds master /root/computes true
    has_rule busy
}

@test "a faulty file leaves the last valid settings in use, and says so" {
    save $'alerts: {rules: {idle: load<0}}\nbackup: {keep: many}'
    eventually 10 warns_of 'mine.yaml:2: backup.keep'
    run -1 reload
    eventually 5 on master sh -c 'systemctl status scmtd | grep "scmtd.*: /etc/scmt/conf.d/mine.yaml:2"'
    run -1 scmt doctor master
    [[ $output == *'mine.yaml:2: backup.keep'*'last valid settings stay in use'* ]]
    has_rule busy
    save 'alerts: {rules: {idle: load<0}}'
    reload
    has_rule idle
}

@test "a setting that needs a restart keeps its value, and is named" {
    save $'database: {url: "jdbc:mysql://localhost/scmt", password: hush}\nalerts: {rules: {full: disk>100}}'
    run -1 reload
    warns_of 'The database cannot change'
    has_rule full
    finds_nothing on master sh -c 'journalctl --unit scmtd | grep hush'
}

@test "the TLS ports follow remote.address" {
    save 'remote: {address: 198.51.100.2}'
    reload
    on master env SCMT_HOST=198.51.100.2 SCMT_CERTIFICATE="$(scmt certificate)" SCMT_TOKEN="$(on master cat /var/lib/scmt/tokens/admin)" scmt nodes
    save 'remote: {address: 0.0.0.0}'
    reload
    on master curl --silent --fail --insecure --output /dev/null https://127.0.0.1:7270/login
    save 'remote: {address: 198.51.100.99}'
    run -1 reload
    warns_of 'remote.address is 198.51.100.99'
    cannot_connect master 127.0.0.1 7267
    cannot_connect master 127.0.0.1 7270
}

@test "a waiting board joins when admission becomes auto" {
    save 'admission: approve'
    reload
    lab power-on board-1
    eventually 30 bash -c '"$0" enter master scmt nodes | grep approve' "$LAB/lab"
    save 'admission: auto'
    reload
    eventually 20 node_is "$(mac_of board-1)" .name node-1
    [[ $(daemon_pid) == "$FIRST_PID" ]]
}
