#!/bin/bash
source "$SCMT_LIB"

remove_unit scmt-haproxy.service
rm -rf /etc/scmt-haproxy
remove_packages haproxy
