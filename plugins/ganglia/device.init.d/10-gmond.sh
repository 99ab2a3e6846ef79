#!/bin/bash
source "$SCMT_LIB"

hold_back ganglia-monitor ganglia-monitor.service
install_packages ganglia-monitor

# Their folder is named after the architecture, and their package differs between systems.
modules=$(dpkg-query --search '*/ganglia/modcpu.so')
modules=/${modules#*: /}
modules=${modules%/*}
put_template templates/gmond.conf /etc/scmt-ganglia/gmond.conf
put_unit templates/scmt-gmond.service
start_service scmt-gmond.service
