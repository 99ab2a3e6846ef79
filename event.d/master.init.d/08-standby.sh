#!/bin/bash
# Of two masters, keepalived gives the cluster's address to the one that holds the lease.
source "$SCMT_LIB"

if [[ $SCMT_PEER_IP ]]; then
    hold_back keepalived keepalived.service
    install_packages keepalived
    put_unit templates/scmt-keepalived.service templates/scmt-active.service
    # From 2.3, keepalived runs no script whose path leads through a link, as /bin does.
    systemctl=$(realpath "$(command -v systemctl)") put_template templates/keepalived.conf /etc/scmt-keepalived.conf
elif [[ -e /etc/scmt-keepalived.conf ]]; then
    remove_unit scmt-keepalived.service scmt-active.service
    rm -f /etc/scmt-keepalived.conf /run/scmt-lease
    for unit in /etc/systemd/system/scmt-active.service.wants/*; do
        systemctl --no-block start "${unit##*/}" || true
    done
fi
