#!/usr/bin/env bats
# The dashboard, in Chromium. The tests run in order.
# shellcheck disable=SC2016
load ../helpers
load ../browser

SITE=http://localhost:7269
EVIL='<img src=x onerror="document.title=`owned`">'
LONGEST=nameswithoutanybreakmayhavefortyletters0

setup_file() {
    fresh_master
    put master /etc/scmt/conf.d/test.yaml <<EOF
admission: approve
cluster: {name: $LONGEST}
alerts: {rules: {$LONGEST: name=master, slow: load>999 for 150m, many: widgets>1000}}
EOF
    scmt init --interface eth1
    step plugins/marker/device.init.d/10-mark.sh "until test -e /root/go; do sleep 0.1; done; seq 60; echo '$EVIL'; test -e /root/mended"
    step plugins/marker/master.newnode.d/10-note.sh 'echo >>/root/tries; test -e /root/mended && touch /root/noted'
    put master /etc/scmt/plugins/marker/plugin.yaml <<<"description: '$EVIL'"
    start_browser
}

teardown_file() {
    stop_browser
}

@test "without a login there is only the login" {
    visit $SITE/
    shows 'sudo scmt dashboard'
    visit "$SITE/login?code=0123"
    shows 'has been used'
}

@test "the link logs in, and a board is watched from its cable to ready" {
    visit "$(scmt dashboard 2>/dev/null)"
    eventually 10 shows 'No boards yet'
    # The refused logins above are in the log.
    has_no_complaints || true
    lab power-on board-1
    eventually 30 press "Approve $(mac_of board-1)"
    eventually 90 shows '1 of 1.*node-1 [0-9]+% load [0-9.]+ History'
}

@test "a plugin is installed, and its failed step comes first, as text and at its last lines" {
    visit "$SITE/#/plugins"
    press 'Install marker'
    eventually 10 shows 'marker installing'
    on node-1 touch /root/go
    eventually 20 shows 'marker failed <img src=x.*1 failed'
    visit "$SITE/#/node/node-1"
    eventually 10 shows 'exit 1 marker/device.init.d/10-mark.sh.*<img src=x.*Processor.*History'
    hides 'scmt (log|retry)'
    [[ $(script 'document.images.length') == 0 ]]
    [[ $(script '(box => box.scrollTop > 0 && box.scrollHeight - box.scrollTop - box.clientHeight < 2)(document.querySelector("pre.output"))') == true ]]
    screenshot failed-step
}

@test "Retry shows that it is under way, and also takes the master's step for that node" {
    on node-1 sh -c 'rm /root/go; touch /root/mended'
    press Retry
    eventually 10 shows 'trying again marker/device.init.d/10-mark.sh'
    scmt log node-1 | grep '10-mark.sh  (retrying)'
    on node-1 touch /root/go
    eventually 20 shows 'exit 1 marker/master.newnode.d/10-note.sh on master for node-1'
    # It has now failed so often that its own next try is far off.
    eventually 40 on master sh -c 'test "$(wc -l </root/tries)" -ge 3'
    on master touch /root/mended
    press Retry
    eventually 8 on master test -e /root/noted
    eventually 10 shows 'done marker/master.newnode.d'
}

@test "a node is drained by keyboard alone, and the focus outlasts the refresh" {
    visit "$SITE/#/"
    eventually 10 shows node-1
    for _ in {1..5}; do
        [[ $(script document.activeElement.innerText) == node-1* ]] || key E004
    done
    key E007
    eventually 10 shows 'Drain'
    key E004
    key E007
    eventually 10 node_is node-1 .drained true
    eventually 10 shows Resume
    [[ $(script document.activeElement.innerText) == Resume ]]
}

@test "a second click does nothing, however soon or late it comes" {
    click_twice Resume 50
    eventually 10 shows Drain
    click_twice Drain 550
    sleep 1
    node_is node-1 .drained true

    scmt alerts silence --for 1h
    scmt alerts silence hot --for 2h
    scmt alerts silence hot --on node-1 --for 3h
    visit "$SITE/#/alerts"
    click_twice 'End Every alert on every host' 300
    sleep 1
    [[ $(scmt alerts rules --json | jq -c '.[0].silences | map([.rule, .nodes])') == '[["hot",null],["hot","node-1"]]' ]]
    [[ $(scmt alerts unsilence --all) == 'Ended 2 silences.' ]]
}

@test "an alert hides no drain, and numbers are not bent" {
    step event.d/device.metrics.d/widgets.sh 'echo widgets 1234.5'
    visit "$SITE/#/node/node-1"
    eventually 40 shows 'node-1 drained, many.*widgets1,234.5'
    visit "$SITE/#/alerts"
    eventually 10 shows 'slow load>999 for 2 hours 30 minutes'
    scmt alerts rules | grep -E '^slow +2h30m '
}

@test "events are paged and searched by the daemon, and a node's own are found behind them" {
    on master bash -c 'for number in {1..320}; do printf "%s\n" "url = localhost:7269/api/v1/add-to-group" "header = @/root/header" \
        "json = {\"name\":\"g\",\"nodes\":\"node-1\"}" next; done | sed \$d >/root/requests
        sed "s/^/Authorization: Bearer /" /var/lib/scmt/tokens/admin >/root/header; curl --silent --fail --config /root/requests' >/dev/null
    visit "$SITE/#/node/node-1"
    eventually 10 shows 'Latest events.*enrolled'
    visit "$SITE/#/events"
    press 'Next events'
    eventually 10 shows '51 to 100'
    type_into search 'ENROLLED node-1'
    eventually 10 shows 'Mine [^·]* enrolled node-1'
    [[ $(script 'document.querySelectorAll("li.event").length') == 1 ]]
}

@test "every page fits a phone and a desk, in light and dark, with nothing logged" {
    # A firing alert widens the menu.
    eventually 20 shows 'Alerts[0-9]'
    for look in '360 dark rgb(15, 20, 23)' '1280 light rgb(243, 245, 246)'; do
        read -r width scheme ground <<<"$look"
        pretend "$width" "$scheme"
        for page in '/ Processor.*In use' '/node/node-1 Steps' '/node/master Steps' '/alerts node-down' '/events group' '/plugins openmpi'; do
            visit "$SITE/#${page%% *}"
            eventually 10 shows "${page#* }"
            eventually 5 fits
            ((width > 360)) || suits_fingers
            screenshot "$width$(tr / - <<<"${page%% *}")"
        done
        [[ $(script 'getComputedStyle(document.body).backgroundColor') == "$ground" ]]
    done
    has_no_complaints
}

@test "a login outlives the daemon, and a button says when that is away" {
    visit "$SITE/#/node/node-1"
    eventually 10 shows Resume
    on master systemctl stop scmtd
    eventually 15 shows 'This page is not current'
    press Resume
    eventually 5 shows 'The daemon does not answer, so this may not have been done'
    on master systemctl start scmtd
    is_current() {
        [[ $(script 'document.getElementById("offline").hidden') == true ]]
    }
    eventually 60 is_current
    shows 'root \(admin\).*Resume'
}

@test "another site cannot use the login" {
    on master systemd-run --quiet --unit other-site systemd-socket-activate --listen 127.0.0.1:8000 --accept --inetd \
        sh -c 'read -r _; printf "HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\nother site"; exec >&-; sleep 1'
    eventually 10 bash -c "'$LAB/lab' enter master curl -s --max-time 1 localhost:8000 | grep -q other"
    visit http://localhost:8000/
    shows 'other site'
    script "fetch('$SITE/api/v1/resume', {method: 'POST', mode: 'no-cors', credentials: 'include', body: '{\"nodes\":\"node-1\"}'}).then(sent => sent.type)" | grep -x opaque
    node_is node-1 .drained true
}

@test "a viewer sees all and is offered no change, until the token is revoked, and a new login returns to the page" {
    token=$(scmt token create --role viewer --name guest)
    visit "$(on master env SCMT_TOKEN="$token" scmt dashboard 2>/dev/null)"
    visit "$SITE/#/node/node-1"
    eventually 10 shows 'guest \(viewer\).*Steps'
    hides 'Resume|Retry'
    scmt token revoke guest
    eventually 10 shows 'its token was revoked.*Or enter a token'
    type_into token "$(scmt token create --role viewer --name second)"
    press 'Log in'
    eventually 10 shows 'second \(viewer\) Log out node-1.*Steps'
}
