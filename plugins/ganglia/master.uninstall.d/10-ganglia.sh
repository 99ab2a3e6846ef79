#!/bin/bash
# The history is deleted only with --purge.
source "$SCMT_LIB"
source "$SCMT_DIR_WEB/steps.sh"

withdraw_site ganglia
remove_unit scmt-gmetad.service scmt-gmond-collector.service
rm -rf /etc/apt/apt.conf.d/90scmt-ganglia /etc/scmt-ganglia /var/lib/scmt-ganglia/pages{,.new}
[[ $SCMT_PURGE != true ]] || rm -rf /var/lib/scmt-ganglia
remove_packages ganglia-webfrontend php-cgi gmetad ganglia-monitor
