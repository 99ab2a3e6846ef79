#!/bin/bash
# The BMC of a Turing Pi 2. The outlets are its slots, 1 to 4.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/http-device.sh"

pin=$SCMT_STATE_DIR/turing-pi-${SCMT_SETTING_HOST//[^[:alnum:].-]/_}.pin

# A BMC makes its own certificate, so its key is pinned at first use. Given a wrong pin, curl names the key, and sends nothing.
if [[ ! -s $pin && $SCMT_SETTING_HOST != http://* ]]; then
    said=$(printf '%s\n' insecure verbose 'pinnedpubkey = sha256//none' | fetch https / 2>&1) || true
    grep -om 1 'sha256//[A-Za-z0-9+/]*=' <<<"$said" >"$pin" || fail "${said##*$'\n'}"
fi

ask() {
    local status=0
    {
        echo insecure
        [[ ! -s $pin ]] || curl_option pinnedpubkey "$(<"$pin")"
        curl_option user "${SCMT_SETTING_USER:-root}:${SCMT_SETTING_PASSWORD-}"
    } | fetch https "/api/bmc?type=power&$1" || status=$?
    ((status != 90)) || fail "It shows another certificate than before. If you have reset its BMC, run: sudo rm $pin"
    return $status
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
