#!/bin/bash
# time-limit: 14400
# The last line is what "scmt upgrade" shows.
source "$SCMT_LIB"

# Not a failure, which would stop the upgrade of the other nodes.
if [[ ! $(package_manager) ]]; then
    echo "It has neither apt nor dnf, so SCMT upgraded no package."
    exit 0
fi

before=$(package_versions)
upgrade_packages
mapfile -t changed < <(comm -13 <(echo "$before") <(package_versions))
# Only Debian's packages leave this mark themselves.
if [[ $(package_manager) == dnf ]] && grep -qE '^(kernel|kernel-core|glibc|systemd) ' < <(printf '%s\n' "${changed[@]}"); then
    touch /run/reboot-required
fi
advice=''
[[ ! -e /run/reboot-required ]] || advice=' It needs a reboot.'
echo "Packages upgraded: ${#changed[@]}.$advice"
