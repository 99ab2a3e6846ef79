#!/bin/bash
# shellcheck disable=SC2034 # For the template.
source "$SCMT_LIB"

config=/etc/scmt-haproxy/haproxy.cfg
node_port=${SCMT_SETTING_NODE_PORT/#same/$SCMT_SETTING_PORT}
servers=$(awk -v port="$node_port" '{ print "    server " $1 " " $2 ":" port }' "$SCMT_MEMBERS_FILE")
addresses=$SCMT_MASTER_IP:$SCMT_SETTING_PORT,127.0.0.1:$SCMT_SETTING_PORT
[[ $SCMT_SETTING_LISTEN == cluster ]] || addresses=:$SCMT_SETTING_PORT
check=${SCMT_SETTING_CHECK_PATH:+option httpchk GET $SCMT_SETTING_CHECK_PATH}

put_template templates/haproxy.cfg "$config.new"
haproxy -c -q -f "$config.new" || haproxy -c -f "$config.new"
mv "$config.new" "$config"

# A reload hands the listening socket over, and lets the connections under way finish.
if is_running scmt-haproxy.service; then
    systemctl reload scmt-haproxy.service
else
    start_service scmt-haproxy.service
fi
