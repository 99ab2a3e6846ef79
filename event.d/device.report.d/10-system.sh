#!/bin/bash
# shellcheck disable=SC2016
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/report.sh"

show 'grep -hsE "^(PRETTY_NAME|BOARD|VERSION|G_DIETPI_VERSION_[A-Z]+)=|^Raspberry" /etc/{os-release,armbian-release,rpi-issue} /boot/dietpi/.version' \
    'grep -ahs . /proc/device-tree/model /sys/class/dmi/id/product_name | tr -d "\0"' 'uname -a' 'dpkg --print-architecture' \
    'date --iso-8601=seconds' uptime 'free --mega' 'cat /sys/fs/cgroup/cgroup.controllers /sys/kernel/security/lsm' \
    'findmnt --real --list --output TARGET,FSTYPE,SIZE,AVAIL,VFS-OPTIONS' 'findmnt --list --output TARGET,VFS-OPTIONS --target /tmp' \
    'grep -s . /sys/class/thermal/thermal_zone*/{type,temp}' 'vcgencmd get_throttled' \
    'systemctl list-units --failed --no-legend' 'systemctl list-jobs --no-legend'
