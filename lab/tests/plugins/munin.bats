#!/usr/bin/env bats
# One cluster, through the life of the plugin: the tests run in order.
# bats file_tags=slow

load ../helpers

setup_file() {
    fresh_cluster 2
}

page() {
    on master curl --fail --silent "http://10.46.1.1/munin/${1-}"
}

shows() {
    [[ $(page) == *"scmt/$1/index.html"* && $(page "scmt/$1/load-day.png" | head -c 4) == *PNG ]]
}

shows_only() {
    [[ $(page | grep -oE 'node-[0-9]+' | sort -u | xargs) == "$*" ]]
}

greeting() {
    # shellcheck disable=SC2016
    on "$1" timeout 10 bash -c 'head -n 1 <"/dev/tcp/$0/4949"' "$2"
}

@test "a port that is taken or is not a valid port is refused before anything is installed" {
    run scmt install-plugin munin --set port=22
    [[ $status != 0 && $output == *"Port 22 on the master is taken by"* ]]
    run scmt install-plugin munin --set port=http
    [[ $status != 0 && $output == *"'http' is not a valid port"* ]]
    on master test ! -e /usr/bin/munin-cron
}

@test "the page shows every member, with graphs" {
    run scmt install-plugin munin
    [[ $status == 0 && $output == *"http://10.46.1.1:80/munin/"* ]]
    eventually 180 shows node-1
    eventually 180 shows node-2
}

@test "munin-node answers the master alone" {
    [[ $(greeting master node-1) == '# munin node at node-1' ]]
    [[ $(greeting node-2 node-1) == '' ]]
}

@test "the pages are on the cluster's side and loopback only" {
    [[ $(on master ss -Hltn 'sport = :80' | awk '{ print $4 }' | sort | xargs) == '10.46.1.1:80 127.0.0.1:80' ]]
}

@test "a new board appears" {
    lab power-on board-3
    settle 3
    eventually 180 shows node-3
}

@test "a board without its cable leaves the page, and comes back with it" {
    board=$(board_of node-2)
    lab unplug "$board"
    eventually 240 shows_only node-1 node-3
    lab plug "$board"
    settle 3
    eventually 180 shows node-2
}

@test "the port can be changed" {
    scmt install-plugin munin --set port=8080
    on master curl --fail --silent --output /dev/null http://10.46.1.1:8080/munin/
    [[ $(on master ss -Hltn 'sport = :80') == '' ]]
}

@test "uninstalling leaves nothing running, and keeps the history" {
    scmt uninstall-plugin munin
    for host in master node-1 node-2 node-3; do
        run --separate-stderr on "$host" pgrep --list-full 'munin|lighttpd'
        [[ $status == 1 && $output == '' ]]
    done
    said=$(on master systemctl list-timers --all)
    [[ $said != *munin* ]]
    on master test -s /var/lib/munin/scmt/node-1-load-load-g.rrd
}
