#!/bin/bash
source "$SCMT_LIB"

hold_back iperf3 iperf3.service
install_packages sysbench iperf3
