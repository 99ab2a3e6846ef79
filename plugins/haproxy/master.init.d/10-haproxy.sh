#!/bin/bash
# An HAProxy of SCMT's own, beside any that the admin runs. It starts once the members are listed.
source "$SCMT_LIB"

hold_back haproxy haproxy.service
install_packages haproxy
put_unit templates/scmt-haproxy.service
