#!/usr/bin/env bats
# The dashboard of a large cluster, whose nodes are simulated.
# bats file_tags=slow
load ../helpers
load ../browser
load ../../lib/light-nodes.sh

setup_file() {
    fresh_master
    scmt init --interface eth1
    start_light_nodes
    switch_light_nodes on 200
    settle 200
    start_browser
}

teardown_file() {
    stop_browser
}

@test "two hundred nodes are all shown, on a phone too" {
    visit "$(scmt dashboard 2>/dev/null)"
    eventually 30 shows 'Nodes up 200 of 200.*node-200'
    switch_light_nodes off 20
    eventually 60 shows 'Nodes up 180 of 200 20 unreachable'
    for width in 360 1280; do
        pretend $width light
        for page in '/ node-200' '/alerts node-down.*node-' '/events 1 to 50'; do
            visit "http://localhost:7269/#${page%% *}"
            eventually 40 shows "${page#* }"
            eventually 5 fits
            screenshot "many-$width$(tr / - <<<"${page%% *}")"
        done
    done
    has_no_complaints
}
