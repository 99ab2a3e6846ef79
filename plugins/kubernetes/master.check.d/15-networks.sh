#!/bin/bash
source "$SCMT_LIB"

networks="$SCMT_SETTING_POD_NETWORK $SCMT_SETTING_SERVICE_NETWORK"
for setting in "pod-network $SCMT_SETTING_POD_NETWORK" "service-network $SCMT_SETTING_SERVICE_NETWORK"; do
    name=${setting%% *} network=${setting#* }
    [[ $network =~ ^(10\.(1?[1-9]?[0-9]|10[0-9]|2[0-4][0-9]|25[0-5])|172\.(1[6-9]|2[0-9]|3[01])|192\.168)\.0\.0/16$ ]] ||
        fail "$name is '$network'. Use a private network of the size /16, such as 10.200.0.0/16."
    used=$({ ip route show root "$network" && ip route show match "$network"; } | awk '!/ proto 244 / && $1 !~ /^default|\/[0-7]$/ { print $1 }')
    [[ ! $used ]] || fail "$name is $network, which overlaps the master's route to ${used%%$'\n'*}. Choose another with --set $name=NETWORK."
done
[[ $SCMT_SETTING_POD_NETWORK != "$SCMT_SETTING_SERVICE_NETWORK" ]] || fail "pod-network and service-network are the same. Change one."

first=$SCMT_STATE_DIR/networks
[[ ! -e $first || $(<"$first") == "$networks" ]] ||
    fail "Pods and Services have their addresses in $(<"$first"), so those networks cannot change." \
        "To start again with nothing: scmt uninstall-plugin kubernetes --purge"
