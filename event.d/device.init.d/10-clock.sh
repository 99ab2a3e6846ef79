#!/bin/bash
# First, because apt and TLS refuse signatures that are newer than the board's clock.
source "$SCMT_LIB"

drift=$(($(printf '%(%s)T') - SCMT_NOW))
if ((${drift#-} > 5)) && ! in_container; then
    date --set "@$SCMT_NOW"
fi

if [[ -d /etc/chrony/conf.d ]] && has_command chronyd; then
    put_template templates/chrony-client.conf /etc/chrony/conf.d/scmt.conf
    systemctl --no-block try-restart chrony.service
elif [[ -e /etc/chrony.conf ]] && has_command chronyd && ! is_running systemd-timesyncd.service; then
    # Outside the Debian family, chrony reads no folder of settings.
    put_block /etc/chrony.conf time <<<"$(render templates/chrony-client.conf)"
    systemctl --no-block try-restart chronyd.service
else
    put_template templates/timesyncd.conf /etc/systemd/timesyncd.conf.d/scmt.conf
    if is_running systemd-timesyncd.service; then
        systemctl --no-block restart systemd-timesyncd.service
    fi
fi
