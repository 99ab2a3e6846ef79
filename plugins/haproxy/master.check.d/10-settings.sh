#!/bin/bash
source "$SCMT_LIB"

for port in "$SCMT_SETTING_PORT" "${SCMT_SETTING_NODE_PORT/#same/1}"; do
    if [[ ! $port =~ ^[1-9][0-9]{0,4}$ ]] || ((port > 65535)); then
        fail "'$port' is not a valid port. Use a number from 1 to 65535."
    fi
done
[[ $SCMT_SETTING_LISTEN =~ ^(cluster|everywhere)$ ]] || fail "listen is '$SCMT_SETTING_LISTEN'. Use cluster or everywhere."
[[ $SCMT_SETTING_CHECK_PATH =~ ^(/[A-Za-z0-9._~/?=\&%-]*)?$ ]] ||
    fail "check-path is '$SCMT_SETTING_CHECK_PATH'. Use a path such as /health, or nothing."
[[ $SCMT_MASTER_COMPUTES == false || ${SCMT_SETTING_NODE_PORT/#same/$SCMT_SETTING_PORT} != "$SCMT_SETTING_PORT" ]] ||
    fail 'The master is a member, so it cannot both balance and serve on one port. Add: --set node-port=NUMBER'

read -r -a addresses < <([[ $SCMT_SETTING_LISTEN == everywhere ]] && hostname --all-ip-addresses; echo)
holder=$(port_holder tcp "$SCMT_SETTING_PORT" scmt-haproxy.service 127.0.0.1 "$SCMT_MASTER_IP" "${addresses[@]}")
[[ ! $holder ]] || fail "Port $SCMT_SETTING_PORT on the master is taken by $holder. Choose another with --set port=NUMBER."
require_packages haproxy
