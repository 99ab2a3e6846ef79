#!/bin/bash
# A Shelly plug or relay of any generation. The outlets are its channels, from 0.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/http-device.sh"

# The first generation asks for Basic authentication, and the later ones for Digest.
ask() {
    {
        echo anyauth
        curl_option user "${SCMT_SETTING_USER:-admin}:${SCMT_SETTING_PASSWORD-}"
    } | fetch http "$1"
}

generation=$(ask /shelly | jq '.gen // 1')
case $SCMT_POWER_ACTION-$generation in
    on-1 | off-1) ask "/relay/$SCMT_POWER_OUTLET?turn=$SCMT_POWER_ACTION" ;;
    on-*) ask "/rpc/Switch.Set?id=$SCMT_POWER_OUTLET&on=true" ;;
    off-*) ask "/rpc/Switch.Set?id=$SCMT_POWER_OUTLET&on=false" ;;
    status-1)
        ask /status | jq --raw-output '.meters as $meters | .relays | to_entries[] |
            "outlet \(.key) \(if .value.ison then "on" else "off" end) \(($meters[.key].power | numbers | fabs) // "")"'
        ;;
    status-*)
        ask /rpc/Shelly.GetStatus | jq --raw-output 'to_entries[] | select(.key | startswith("switch:")).value |
            "outlet \(.id) \(if .output then "on" else "off" end) \((.apower | numbers | fabs) // "")"'
        ;;
esac
