#!/bin/bash
# The BMC of a Turing Pi 2. The outlets are its slots, 1 to 4.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/http-device.sh"

# A BMC makes its own certificate, so there is nothing to check it against.
ask() {
    {
        echo insecure
        curl_option user "${SCMT_SETTING_USER:-root}:${SCMT_SETTING_PASSWORD-}"
    } | fetch https "/api/bmc?type=power&$1"
}

case $SCMT_POWER_ACTION in
    on) ask "opt=set&node$SCMT_POWER_OUTLET=1" ;;
    off) ask "opt=set&node$SCMT_POWER_OUTLET=0" ;;
    status)
        # Firmware 2 wraps the slots in a result. Firmware 1 does not, and gives numbers.
        ask opt=get | jq --raw-output '.response[0] | .result[0] // . | to_entries[] |
            "outlet \(.key | ltrimstr("node")) \({"1": "on", "0": "off"}[.value | tostring] // empty)"'
        ;;
esac
