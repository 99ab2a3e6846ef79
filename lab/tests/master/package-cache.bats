#!/usr/bin/env bats
# The cache behind an uplink that is slow, faulty or gone. The tests run in order.
# bats file_tags=slow

load ../helpers

setup_file() {
    fresh_cluster 2
    on board-1 apt-get update
    on board-2 apt-get update
}

# mirror_adds LINE: to its server's settings, in place of the last such line.
mirror_adds() {
    on mirror sh -c "sed -i '/# test\$/d; /listen 80/a $1 # test' /etc/nginx/sites-available/default; systemctl restart nginx"
}

@test "a download that takes long is still made once" {
    mirror_adds 'limit_rate 14k;'
    on board-1 apt-get download make &
    sleep 2
    on board-2 apt-get download make
    wait $!
    [[ $(lab mirror-log | grep -c 'GET [^ ]*/make_') == 1 ]]
}

@test "a server's passing error is soon forgotten" {
    mirror_adds 'return 503;'
    run ! on board-1 apt-get download jq
    [[ $output == *'Failed to fetch'* ]]
    lab mirror-log | grep 'GET [^ ]*/jq_.* 503 '
    mirror_adds ''
    eventually 60 on board-1 apt-get download jq
}

@test "with no uplink, a new board installs what the cache has" {
    lab unplug uplink
    add_boards 3
    on board-3 apt-get update --error-on=any
    on board-3 apt-get install --yes --no-install-recommends make
}
