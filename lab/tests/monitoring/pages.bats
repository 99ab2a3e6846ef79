#!/usr/bin/env bats
# The dashboard under a class's work, over HTTPS, and with a long past. The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow
load ../helpers
load ../jobs
load ../browser
load ../../lib/light-nodes.sh

SITE=https://198.51.100.2:7270

setup_file() {
    slurm_cluster 2
    start_mail_server
    put master /etc/scmt/conf.d/test.yaml <<'END'
remote: {address: 198.51.100.2}
smtp: {server: 'localhost:2525'}
alerts: {email: owner@example.org, rules: {flag: raised>0}}
END
    step event.d/device.metrics.d/raised.sh 'test -e /root/raised && echo raised 1 || echo raised 0'
    on master systemctl restart scmtd
    settle 2
    start_browser
    pretend 1280 light
}

teardown_file() {
    stop_browser
}

@test "HTTPS on port 7270 logs in with a cookie that plain HTTP never gets, and returns to the page" {
    visit "$SITE/#/node/node-2"
    shows 'Or enter a token'
    log_in root
    eventually 10 shows 'Log out node-2 ready'
    browser /cookie/scmt-visit | jq -e '.secure and .httpOnly'
    press Drain
    eventually 10 node_is node-2 .drained true
    press Resume
    eventually 10 node_is node-2 .drained false
}

@test "a refresh changes no form" {
    visit "$SITE/#/submit"
    eventually 10 shows 'Run as'
    type_into user bob
    type_into command $'whoami\necho '"$(printf 'x%.0s' {1..900})"
    scmt user add anna
    scmt queue set class
    sleep 3
    press Submit
    eventually 30 shows 'done.*User bob Queue default.*Output.* bob x'
    [[ $(script 'document.querySelector("pre").innerText.split("\n").map(line => line.length).join()') == 6,905 ]]
    scmt jobs | grep 'whoami \.\.\.$'
}

@test "a script with Windows line ends is refused when it is handed in" {
    as ada 'printf "#!/usr/bin/env python3\r\nprint(1)\r\n" >win.py; chmod +x win.py'
    run -2 as ada 'scmt submit ./win.py'
    [[ $output == *'Windows line ends'* ]]
    [[ $(as ada "scmt submit --follow -- $'echo a\r\necho b\r\n' 2>/dev/null") == $'a\nb' ]]
}

@test "long output says what is cut, stands still, and is downloaded whole" {
    id=$(as ada 'scmt submit -- "seq 100000; printf \"\\\\344\\\\n\"; until test -e /cluster/more; do sleep 0.2; done; seq 200001 230000"')
    log_in ada
    visit "$SITE/#/job/$id"
    eventually 30 shows 'The first [0-9]+ kB are not shown.* 100000 '
    on master touch /cluster/more
    eventually 30 shows 'done.* 100000 .* It has printed 210 kB more'
    screenshot output
    press 'Show the end'
    eventually 10 shows ' 230000 ?$'
    browser /goog/cdp/execute "$(jq -n --arg downloadPath "$BATS_TEST_TMPDIR" '{cmd: "Browser.setDownloadBehavior", params: {behavior: "allow", $downloadPath}}')"
    press 'Download all 799 kB'
    eventually 10 test -e "$BATS_TEST_TMPDIR/job-$id.out"
    cmp "$BATS_TEST_TMPDIR/job-$id.out" <(on master cat "/cluster/jobs/$id.out")
}

@test "a sweep's page has its failed jobs, keeps its counts through a crash, and resumes it" {
    plan ada odd.pln <<'END'
parameter n integer range from 1 to 30;
task main
    node:execute test -e /cluster/mended || case $n in 3|7) echo "<b>no $n" >&2; false ;; 1[3-9]|[23]?) sleep 600 ;; esac
endtask
END
    id=$(as ada 'scmt sweep run --no-wait odd.pln')
    eventually 60 sweep_is "$id" '.done == 10 and .failed == 2'
    visit "$SITE/#/jobs"
    eventually 10 shows '10 of 30 done · 2 failed'
    hides 'No job is running'
    on master pkill --uid ada --full DriverProcess
    eventually 30 sweep_is "$id" '.state == "interrupted"'
    on master kill -KILL "$(daemon_pid)"
    eventually 60 sweep_is "$id" '.state == "interrupted" and .done == 10 and .failed == 2'
    eventually 10 follow_link '2 failed'
    eventually 20 shows "odd.sweep-$id.*Job 3 n=3.*<b>no 3.*Job 7 n=7"
    screenshot sweep
    ask="curl --silent --header @<(echo Authorization: Bearer \$(<.config/scmt/token)) localhost:7269/api/v1/sweep-failures?id=$id"
    as ada "$ask" | jq -e 'map(.job) == [3, 7]'
    as bob "$ask" | jq -e '.error.code == "denied"'
    on master touch /cluster/mended
    press "Resume sweep $id"
    eventually 120 shows 'done 30 of 30 done'
}

@test "jobs are paged, searched and narrowed to one's own, and a double click cancels one" {
    long=$(as ada 'scmt submit -d "the long one" -- "until test -e /cluster/finish; do sleep 0.2; done"')
    submit_many bob 35 default 'true hush'
    eventually 120 job_is $((long + 35)) .state "done"
    on master touch /cluster/finish
    eventually 20 job_is "$long" .state "done"
    visit "$SITE/#/jobs"
    eventually 10 shows "Ended Job $long done"
    press 'Next ended jobs'
    eventually 10 shows '31 to '
    type_into search hush
    eventually 10 shows 'No job matches'

    submit_many bob 40 default 'sleep 600'
    first=$(as ada 'scmt submit --tasks 4 sleep 600')
    as ada 'scmt submit --tasks 4 sleep 600; scmt submit --tasks 4 sleep 600'
    browser /refresh '{}'
    eventually 10 shows '1 to 30'
    screenshot jobs
    press Mine
    eventually 10 shows "Running and queued Job $first queued"
    click_twice "Cancel job $first" 300
    eventually 10 job_is "$first" .state cancelled
    sleep 2
    job_is $((first + 1)) .state queued
}

@test "uninstalling Slurm says what it ends, and asks" {
    run -2 scmt uninstall-plugin slurm </dev/null
    [[ $output == *sacct*'This ends 2 jobs of ada, 40 jobs of bob.'* ]]
    log_in root
    visit "$SITE/#/plugins"
    press 'Uninstall slurm'
    [[ $(answer dismiss) == *'This ends 2 jobs of ada, 40 jobs of bob.'*sacct* ]]
    scmt plugins --json slurm | jq -e '.[0].state == "installed"'
    press 'Uninstall slurm'
    answer accept
    eventually 120 no_job_is_open
    eventually 120 shows 'slurm available'
}

@test "a silence from the page holds back real mail, until it is ended there" {
    mails() {
        on master sh -c 'cat /root/mail/new/* 2>/dev/null' | sed -n 's/^Subject: .scmt. //p' | sort | paste -sd ,
    }
    has_mail() {
        [[ $(mails) == "$1" ]]
    }
    on master sh -c 'rm -f /root/mail/new/*'
    scmt alerts silence flag --on node-1
    on node-1 touch /root/raised
    visit "$SITE/#/alerts"
    eventually 40 shows 'flag silenced'
    on node-2 touch /root/raised
    eventually 60 has_mail 'flag on node-2'
    press 'End flag on node-1'
    eventually 60 has_mail 'flag on node-1,flag on node-2'
    scmt exec rm /root/raised
}

@test "a changed card waits for approval, which its alert says and its page offers" {
    board=$(board_of node-2)
    lab reflash "$board"
    eventually 120 node_is node-2 .phase pending
    eventually 90 shows 'node-down.*waits for approval.*approve it on the cluster'
    visit "$SITE/#/node/node-2"
    press 'Approve node-2'
    settle 2
}

@test "a week of history is drawn with its gap and its dates, also for a node that is down" {
    lab power-off "$(board_of node-1)"
    on master systemctl stop scmtd
    copy_test_classes master monitoring/history
    on master java -cp '/root:/usr/share/scmt/daemon/*' org.scmt.daemon.monitoring.history.PastWeek /var/lib/scmt/metrics 1
    on master systemctl start scmtd
    eventually 60 node_is node-1 .health down
    visit "$SITE/#/node/node-1"
    # The labels are painted, so the test listens to the canvas.
    script '(paint => CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        (window.painted ??= new Set()).add(text); paint.call(this, text, ...place) })(CanvasRenderingContext2D.prototype.fillText) && true'
    labelled() {
        script '[...(window.painted ?? [])].filter(text => /^(\d\d:\d\d|\w+ \d+)$/.test(text)).length >= 2' | grep true
    }
    pretend 360 light
    for range in Hour '3 h' Day Month Year Week; do
        press "$range"
        eventually 10 shows 'retired.*1,234'
        script 'window.painted = null, dispatchEvent(new Event("resize"))'
        eventually 5 labelled
    done
    hides 'Time ?now'
    pretend 1280 light
    sleep 1
    screenshot week
    [[ $(script 'fetch("/api/v1/history?node=node-1&metrics=cpu&range=1w").then(answer => answer.json())
        .then(([{values}]) => Math.round(values.filter(value => value != null).length / 96))') == 6 ]]
}
