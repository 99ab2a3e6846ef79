#!/bin/bash
source "$SCMT_LIB"

detach systemctl reboot
exit 75
