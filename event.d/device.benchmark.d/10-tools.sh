#!/bin/bash
source "$SCMT_LIB"

if [[ ! $(package_manager) ]]; then
    { has_command sysbench && has_command iperf3; } || fail "It has neither apt nor dnf. Install sysbench and iperf3 on it yourself."
    exit 0
fi

hold_back iperf3 iperf3.service
install_packages sysbench iperf3
