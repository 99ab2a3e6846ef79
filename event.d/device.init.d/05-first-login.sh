#!/bin/bash
# A vendor's wizard waits for the first login. It would undo our steps, or hand root to whoever is at the console.
source "$SCMT_LIB"

if [[ -e /etc/armbian-release ]]; then
    mapfile -t remains < <(
        ls /root/.not_logged_in_yet 2>/dev/null || true
        grep -ls -e '--autologin root' /etc/systemd/system/{,serial-}getty@.service.d/override.conf
    )
    if ((${#remains[@]})); then
        rm "${remains[@]}"
        systemctl daemon-reload
        systemctl --no-block try-restart 'getty@*.service' 'serial-getty@*.service'
    fi
fi

if grep -qsx '[01]' /boot/dietpi/.install_stage; then
    echo 2 >/boot/dietpi/.install_stage
fi
