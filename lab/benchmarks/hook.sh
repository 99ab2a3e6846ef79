#!/bin/bash
# How long dhcpd waits for its hook. Runs follow each other at once, as in a burst of leases.
# shellcheck source=SCRIPTDIR/../lib/bench.sh
source "${0%/*}/../lib/bench.sh"

shared_cluster
lease=$(master scmt nodes --json | master jq -r '.[0] | "\(.mac) \(.ip)"')
nothing=$(mean_milliseconds 200 /bin/true)
hook=$(mean_milliseconds 200 "/usr/share/scmt/dhcpd-hooks/isc $lease")

heading "hook: a known node's lease, mean of 200 runs"
figure dhcpd-hooks/isc "$hook" ms
figure /bin/true "$nothing" ms
figure 'hook / true' "$(calculate "$hook / $nothing")" times
target 'under 20 ms' "$hook < 20"
