#!/bin/bash
# Mbit a second from the master. Its server takes one node at a time, so each has the cable to itself.
source "$SCMT_LIB"

until said=$(iperf3 --client "$SCMT_MASTER_IP" --port 7266 --reverse --time 2 --format m --connect-timeout 3000 2>&1); do
    if [[ $said == *busy* ]]; then
        patience=$((SECONDS + 15))
    elif ((SECONDS > ${patience-15})); then
        fail "No network test with the master: $said"
    fi
    sleep "0.$((RANDOM % 7 + 3))"
done
score network "$(awk '/receiver/ { print $(NF - 2) }' <<<"$said")"
