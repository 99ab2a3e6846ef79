#!/bin/bash
# time-limit: 14400
# The last line is what "scmt upgrade" shows.
source "$SCMT_LIB"

versions() {
    dpkg-query -W -f '${Package} ${Version}\n' | sort
}

before=$(versions)
upgrade_packages
changed=$(comm -13 <(echo "$before") <(versions) | wc -l)
advice=''
[[ ! -e /run/reboot-required ]] || advice=' It needs a reboot.'
echo "Packages upgraded: $changed.$advice"
