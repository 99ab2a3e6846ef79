#!/bin/bash
# A node that blocks the master would otherwise show only as a page without graphs.
source "$SCMT_LIB"

greets() {
    # shellcheck disable=SC2016
    [[ $(timeout 15 bash -c 'head -n 1 <"/dev/tcp/$0/4949"' "$1" 2>/dev/null) == '# munin node at '* ]]
}

silent=$(
    while read -r name address _; do
        { greets "$address" || echo "$name"; } &
    done <"$SCMT_MEMBERS_FILE"
    wait
)
[[ ! $silent ]] ||
    fail "munin-node does not answer the master on port 4949 of ${silent//$'\n'/, }. Look for a firewall there."
