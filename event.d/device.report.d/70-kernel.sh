#!/bin/bash
source "$SCMT_LIB"

journalctl --quiet --no-hostname --dmesg --priority warning --lines 30 | cut -c -200
journalctl --quiet --no-hostname --boot --lines 10 --grep 'apparmor="DENIED"|avc: +denied' | cut -c -300 || true
