#!/usr/bin/env bats
# One port, balanced over three members that answer with their names. The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow
load ../helpers

setup_file() {
    fresh_cluster 3
    put master /etc/scmt/plugins/names/answer 755 <<'END'
#!/bin/bash
read -r _ path _
while read -r line && [[ $line != $'\r' ]]; do :; done
status='200 OK'
[[ $path != /health || ! -e /root/ill ]] || status='503 Ill'
printf 'HTTP/1.0 %s\r\n\r\n%s\n' "$status" "$HOSTNAME"
END
    step plugins/names/device.init.d/10-serve.sh 'install $SCMT_DIR/answer /root/answer
        systemd-run --property StandardError=null systemd-socket-activate --listen 8000 --accept --inetd /root/answer'
    scmt install-plugin names
    scmt install-plugin haproxy --set node-port=8000 --set check-path=/health
}

# answered_by NODE...
answered_by() {
    [[ $(on master bash -c 'for _ in {1..6}; do curl --silent localhost:8080 || echo lost; done' | sort -u | xargs) == "$*" ]]
}

@test "each member gets its turn, unless its check fails" {
    eventually 10 answered_by node-1 node-2 node-3
    on node-1 touch /root/ill
    eventually 10 answered_by node-2 node-3
    on node-1 rm /root/ill
    eventually 10 answered_by node-1 node-2 node-3
    cannot_connect mirror 198.51.100.2 8080
}

@test "under steady requests a drain costs none, and a lost node only the one in flight" {
    on master systemd-run --quiet --unit client bash -c 'while :; do curl --silent --max-time 5 localhost:8080 || echo lost; sleep 0.02; done >/root/answers'
    scmt drain node-3
    scmt resume node-3
    eventually 10 answered_by node-1 node-2 node-3
    finds_nothing on master grep lost /root/answers
    lab power-off "$(board_of node-2)"
    eventually 30 on master sh -c '! grep node-2 /etc/scmt-haproxy/haproxy.cfg'
    answered_by node-1 node-3
    on master systemctl stop client
    (($(on master grep -c node- /root/answers) > 30 && $(on master grep -c lost /root/answers || true) <= 1))
}

@test "a bad setting is named, a new port is taken up, and an uninstall leaves nothing" {
    for setting in port=0 port=7269 listen=all 'check-path=/a b'; do
        run -2 scmt install-plugin haproxy --set "$setting"
    done
    scmt install-plugin haproxy --set check-path=/
    scmt install-plugin haproxy --set port=8081 --set listen=everywhere
    eventually 10 on mirror bash -c ': <>/dev/tcp/198.51.100.2/8081'
    scmt uninstall-plugin haproxy
    on master sh -c '! command -v haproxy && ! test -e /etc/scmt-haproxy'
}
