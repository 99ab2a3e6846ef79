#!/usr/bin/env bats
# One cluster, through the life of the plugin: the tests run in order.
# bats file_tags=slow

load ../helpers

setup_file() {
    fresh_cluster 2
}

page() {
    on master curl --fail --silent "http://10.46.1.1/ganglia/$1"
}

# PHP sends status 200 with a page that an error cut short.
page_is_whole() {
    local html
    html=$(page "$1")
    [[ ${html,,} == *'</html>'* ]]
}

shows() {
    page_is_whole "?c=scmt&h=$1" && [[ $(page '?c=scmt') == *"h=$1"* ]] &&
        page "graph.php?c=scmt&h=$1&m=cpu_num&r=hour&csv=1" | grep -E ',[1-9]'
}

# reports NODE SECONDS: the collector has had its load within that time.
reports() {
    local age
    age=$(on master bash -c 'cat </dev/tcp/127.0.0.1/8649' |
        sed -n "/<HOST NAME=\"$1\"/,/<\/HOST>/s/.*NAME=\"load_one\".* TN=\"\([0-9]*\)\".*/\1/p")
    [[ $age ]] && ((age <= $2))
}

hosts_down() {
    [[ $(page '?c=scmt' | sed 's/<[^>]*>//g' | tr -d ' \n') == *"Hostsdown:$1"* ]]
}

@test "the pages show every member, with graphs" {
    run scmt install-plugin ganglia
    [[ $status == 0 && $output == *"http://10.46.1.1:80/ganglia/"* ]]
    eventually 120 shows node-1
    eventually 120 shows node-2
    page_is_whole ''
    page_is_whole '?c=scmt'
    [[ $(page 'graph.php?c=scmt&g=load_report&r=hour' | head -c 4) == *PNG ]]
    hosts_down 0
}

@test "an update of the front end reaches the pages with the next run of apt" {
    put master /usr/share/ganglia-webfrontend/update.php <<<'<?php echo "updated";'
    install_on master iputils-ping --reinstall
    [[ $(page update.php) == updated ]]
    page_is_whole '?c=scmt'
}

@test "metrics return after the collector restarts" {
    on master systemctl restart scmt-gmond-collector
    eventually 60 reports node-1 20
}

@test "a new board appears" {
    lab power-on board-3
    settle 3
    eventually 120 shows node-3
}

@test "a board without its cable is shown as down while the others report" {
    board=$(board_of node-2)
    eventually 60 reports node-2 20
    lab unplug "$board"
    eventually 180 hosts_down 1
    eventually 30 reports node-1 20
    lab plug "$board"
    settle 3
    eventually 120 reports node-2 20
}

@test "munin shares the web server, and leaves it to ganglia when it goes" {
    scmt install-plugin munin
    on master curl --fail --silent --output /dev/null http://10.46.1.1/munin/
    scmt uninstall-plugin munin
    eventually 10 page_is_whole '?c=scmt'
}

@test "uninstalling leaves nothing running, and keeps the history" {
    scmt uninstall-plugin ganglia
    for host in master node-1 node-2 node-3; do
        run --separate-stderr on "$host" pgrep --list-full 'gmond|gmetad|lighttpd|php'
        [[ $status == 1 && $output == '' ]]
    done
    on master test ! -e /etc/apt/apt.conf.d/90scmt-ganglia
    on master test -s /var/lib/scmt-ganglia/rrds/scmt/node-1/load_one.rrd
}
