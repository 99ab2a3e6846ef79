#!/bin/bash
# The history is deleted only with --purge.
source "$SCMT_LIB"
source "$SCMT_DIR_WEB/steps.sh"

withdraw_site munin
remove_unit scmt-munin.timer scmt-munin.service
rm -f /etc/munin/munin-conf.d/scmt.conf
rm -rf "/var/cache/munin/www/${SCMT_CLUSTER_NAME:?}"
[[ $SCMT_PURGE != true ]] || rm -rf "/var/lib/munin/${SCMT_CLUSTER_NAME:?}"
if installed_by_us munin; then
    rm -f /var/cache/munin/www/*.html
fi
remove_packages munin
