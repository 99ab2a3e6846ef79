#!/bin/bash
# A real plugin, beside installing its packages by hand. Each starts with an empty package cache.
# shellcheck source=SCRIPTDIR/../lib/bench.sh
source "${0%/*}/../lib/bench.sh"

boards=$((LAB_BOARDS < 8 ? LAB_BOARDS : 8))

check() {
    quietly on_nodes 'systemctl is-active munin-node'
    quietly master test -x /usr/bin/munin-cron
}

fresh_cluster "$boards"
scmt=$(seconds_of master scmt install-plugin munin)
check

fresh_cluster "$boards"
on_master=$(seconds_of master_install munin lighttpd)
on_boards=$(seconds_of on_nodes 'apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends munin-node')
check
by_hand=$(calculate "$on_master + $on_boards")

heading "munin: installing on the master and $boards fresh boards"
figure 'scmt install-plugin munin' "$scmt" s
figure 'apt-get on the master' "$on_master" s
figure 'pdsh apt-get on the boards' "$on_boards" s
figure 'scmt / by hand' "$(calculate "$scmt / $by_hand")" times
target 'at most 1.2 times' "$scmt <= 1.2 * $by_hand"
