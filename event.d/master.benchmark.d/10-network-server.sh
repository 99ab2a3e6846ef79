#!/bin/bash
# The other end of the nodes' network test. It ends half an hour after its last client.
source "$SCMT_LIB"

hold_back iperf3 iperf3.service
install_packages iperf3
systemctl stop scmt-iperf.service 2>/dev/null || true
systemd-run --quiet --collect --unit scmt-iperf --property User=nobody --property RuntimeMaxSec=12h \
    sh -c "while timeout 1800 iperf3 --server --one-off --bind $SCMT_MASTER_IP --port 7266 >/dev/null || { [ \$? != 124 ] && sleep 2; }; do :; done"
