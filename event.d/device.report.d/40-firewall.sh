#!/bin/bash
# shellcheck disable=SC2016
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/report.sh"

show 'nft --terse list chains' 'nft list table ip scmt' 'iptables --list-rules FORWARD' 'ufw status' 'firewall-cmd --get-active-zones' getenforce
