#!/usr/bin/env bats
# Metrics, alerts and the API. The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow
load ../helpers

SITE=http://localhost:7269

setup_file() {
    fresh_cluster 3
    install_on master prometheus tmux
    start_mail_server
    put master /root/receiver.py <"$BATS_TEST_DIRNAME/receiver.py"
    on master systemd-run --quiet python3 /root/receiver.py
    put master /etc/scmt/conf.d/alerts.yaml <<'END'
alerts:
  webhook: http://127.0.0.1:8025/secret-path
  email: owner@example.org
  rules: {hot: temp > 80 for 5s, queue: waiting >= 10, disk-full: off}
smtp: {server: 'localhost:2525'}
END
    fit_sensors node-1 45500
    step event.d/device.metrics.d/queue.sh 'echo "waiting $(cat /root/waiting 2>/dev/null || echo 2)"; echo "<b> 1"'
    on master systemctl restart scmtd
    settle 3
    VIEWER=$(scmt token create --role viewer)
    export VIEWER
}

# api PATH [CURL-OPTION...]
api() {
    on master curl --silent --header "Authorization: Bearer $VIEWER" "$SITE$1" "${@:2}"
}

# told SUBJECT...: these, and no others, have gone by webhook and by mail.
told() {
    diff <(printf '[scmt] %s\n' "$@") <(on master jq -r .subject /root/hooks) &&
        diff <(printf '[scmt] %s\n' "$@" | sort) <(on master sh -c 'sed -n "s/^Subject: //p" /root/mail/new/*' | sort)
}

forget_messages() {
    on master sh -c 'rm -f /root/hooks /root/mail/new/*'
}

@test "every host is measured, and a sensor that it lacks is absent" {
    eventually 20 metric_is node-1 temp '. == 45.5'
    eventually 20 metric_is node-2 waiting '. == 2'
    eventually 20 metric_is master cpu '. >= 0'
    scmt top --json node-2 | jq -e '.[0] | (.metrics | has("temp") or has("undervoltage") | not) and .metrics.memory_total > 1e8
        and .metrics.disk_free > 0 and .metrics.link_speed == 10000 and .ports[0].name == "eth0" and .facts.system == "debian 12"'
    [[ $(scmt nodes --where 'temp>40' --json | jq -r '.[].name') == node-1 ]]
    [[ $(scmt nodes --where 'temp<40' --json) == '[]' ]]
    run -2 scmt nodes --where 'tmp>40'
    [[ $output == *'Did you mean temp?'* ]]
}

@test "top is live, and gives the terminal back" {
    on master tmux new-session -d -x 110 -y 20 'scmt top; stty; sleep 60' 3>&-
    screen_has() {
        on master tmux capture-pane -p | grep -E "$1"
    }
    eventually 10 screen_has 'node-1 +up .* 46°C'
    fit_sensors node-1 51000
    eventually 15 screen_has 'node-1 +up .* 51°C'
    on master tmux send-keys q
    eventually 5 screen_has 'speed'
    screen=$(on master tmux capture-pane -p)
    run -1 grep -E "[-]echo( |$)" <<<"$screen"
}

@test "an alert is sent once, also across a restart, and once more when it clears" {
    fit_sensors node-1 85000
    eventually 40 told 'hot on node-1'
    on master grep -r 'node-1: temp is 85' /root/mail/new
    on master systemctl restart scmtd
    [[ $(scmt alerts --json | jq -c 'map([.rule, .node, .state])') == '[["hot","node-1","firing"]]' ]]
    fit_sensors node-1 50000
    eventually 40 told 'hot on node-1' 'hot cleared on node-1'
    forget_messages
}

@test "history outlasts the daemon" {
    api '/api/v1/history?node=node-1&metrics=temp&range=3h' | jq -e '.[0].values | map(values) | max > 45'
    api '/api/v1/history?metrics=nodes_up&range=1y' | jq -e '.[0].values | length > 1400 and last > 0'
    on master test -s /var/lib/scmt/metrics/1/main.rrd
}

@test "boards lost together are one message, which is retried, and a silenced alert is none" {
    on master touch /root/refuse
    scmt alerts silence queue --on node-1 --for 1h
    put node-1 /root/waiting <<<12
    boards=("$(board_of node-2)" "$(board_of node-3)")
    lab unplug "${boards[@]}"
    failing() {
        scmt alerts 2>&1 | grep 'Delivery by webhook failed.*status 503'
    }
    eventually 60 failing
    on master rm /root/refuse
    eventually 30 told 'cut-off on master'
    scmt alerts | grep -E '^queue +node-1 +silenced'
    finds_nothing on master journalctl --quiet --unit scmtd --grep secret-path
    lab plug "${boards[@]}"
}

@test "the API gives what the commands give, and only to a token" {
    settle 3
    [[ $(api /api/v1/nodes) == "$(scmt nodes --json)" ]]
    for path in / /app.js /metrics /api/v1/nodes /api/v1/openapi.json /nothing; do
        [[ $(on master curl --silent --output /dev/null --write-out '%{http_code}' "$SITE$path") == 401 ]]
    done
    [[ $(api /api/v1/drain --json '{"nodes":"node-1"}' | jq -r .error.code) == denied ]]
}

@test "promtool accepts the metrics, and Prometheus scrapes them" {
    api /metrics | on master promtool check metrics
    put master /etc/prometheus/prometheus.yml <<END
scrape_configs:
  - job_name: scmt
    scrape_interval: 1s
    authorization: {credentials: $VIEWER}
    static_configs: [{targets: ['localhost:7269']}]
END
    on master systemctl restart prometheus
    scraped() {
        on master promtool query instant http://localhost:9090 'scmt_node_temp_celsius{node="node-1"}' | grep '=> 50 @'
    }
    eventually 40 scraped
}

@test "the node query is answered by both doors" {
    query='<Envelope><Body actor="ada"><Request action="Query"><Object>Node</Object>
        <Get name="NodeId"/><Where name="NodeState" op="eq">Up</Where><Where name="NodeId" op="ne">node-1</Where></Request></Body></Envelope>'
    run -0 scmt query <<<"$query"
    [[ $output == *'<Count>2</Count><Total>3</Total>'*'<Node><NodeId>node-2</NodeId></Node>'*Success* ]]
    [[ $(api /api/v1/query --data-binary "$query") == "$output" ]]
    run -2 scmt query < <(yes)
    [[ $output == *Failure*'64 KiB'* ]]
}
