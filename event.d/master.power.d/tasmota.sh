#!/bin/bash
# A plug or a power strip with Tasmota. The outlets are its relays, from 1.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/http-device.sh"

# Older firmware answers a wrong password with status 200 and a warning.
ask() {
    local answer
    answer=$({
        echo get
        curl_option data-urlencode "user=${SCMT_SETTING_USER:-admin}"
        curl_option data-urlencode "password=${SCMT_SETTING_PASSWORD-}"
        curl_option data-urlencode "cmnd=$1"
    } | fetch http /cm)
    [[ $answer != '{"WARNING"'* ]] || fail "It refuses the user or the password."
    echo "$answer"
}

case $SCMT_POWER_ACTION in
    on) ask "Power$SCMT_POWER_OUTLET 1" ;;
    off) ask "Power$SCMT_POWER_OUTLET 0" ;;
    status)
        # A meter has one figure for the device, or a list with one for each relay.
        ask 'Status 0' | jq --raw-output '.StatusSNS.ENERGY.Power as $watts |
            [.StatusSTS | to_entries[] | select(.key | test("^POWER[0-9]*$"))] | length as $relays |
            (.[] | (.key | ltrimstr("POWER") | if . == "" then 1 else tonumber end) as $relay |
                ($watts | if type == "array" then .[$relay - 1] elif $relays == 1 then . else null end) as $own |
                "outlet \($relay) \(.value) \(($own | numbers | fabs) // "")"),
            ($watts | numbers | select($relays > 1) | "total \(fabs)")'
        ;;
esac
