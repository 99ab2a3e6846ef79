#!/bin/bash
source "$SCMT_LIB"

detach systemctl poweroff
exit 75
