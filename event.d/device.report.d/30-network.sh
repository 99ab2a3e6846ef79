#!/bin/bash
# shellcheck disable=SC2016
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/report.sh"

show 'ip -brief address' 'ip -brief link' 'ip -4 route' 'grep ^nameserver /etc/resolv.conf' 'networkctl --no-legend list' \
    'nmcli --fields DEVICE,TYPE,STATE device' 'chronyc -n sources' 'ss --listening --numeric --processes --tcp --udp --oneline | tr -s " "'
