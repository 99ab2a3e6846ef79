#!/bin/bash
# Run by the package as it is removed, with no variable but SCMT_LIB and SCMT_STATE_DIR.
source "$SCMT_LIB"

systemctl stop scmt-iperf.service 2>/dev/null || true
systemctl stop scmt-replica.service scmt-replica-server.service
remove_unit scmt-disk-shares.service scmt-passwords.service
[[ ! -e /run/scmt-quotas ]] || quotaoff --user "$(findmnt --noheadings --first-only --output TARGET --target /cluster)" || true
rm -f /usr/local/lib/scmt/{disk-shares,keep-passwords} /run/scmt-quotas /etc/profile.d/scmt-first-password.sh
! grep -qs '# SCMT$' /etc/pam.d/su || sed --in-place '/# SCMT$/d' /etc/pam.d/su
remove_unit scmt-dhcpd.service scmt-dns.service scmt-gateway.service scmt-approx.socket scmt-keepalived.service scmt-active.service
rm -rf /etc/approx/scmt
rm -f /usr/local/lib/scmt/allow-forwarding /etc/systemd/system/scmt-approx@.service /etc/approx/scmt.conf /etc/scmt-gateway.nft /etc/scmt-keepalived.conf /run/scmt-lease \
    /etc/{dhcp/scmt,kea/scmt,scmt-dnsmasq}.conf{,.old,.new} /usr/share/kea/scripts/scmt \
    /var/lib/dhcp/dhcpd.leases.scmt{,~} /var/lib/misc/scmt.leases /var/lib/kea/scmt-leases*
rmdir /usr/local/lib/scmt 2>/dev/null || true
for profile in usr.sbin.{dhcpd,kea-dhcp4,kea-lfc}; do
    drop_block "/etc/apparmor.d/local/$profile" hook
    drop_block "/etc/apparmor.d/$profile" local
done

# chrony stays, as it may have taken over the master's own clock, but serves no more.
if [[ -e /etc/chrony/conf.d/scmt.conf ]]; then
    rm -f /etc/chrony/conf.d/scmt.conf /etc/systemd/system/chrony.service.d/scmt.conf
    systemctl daemon-reload
    systemctl try-restart chrony.service
fi

if [[ -e /etc/exports.d/scmt.exports ]]; then
    rm /etc/exports.d/scmt.exports
    exportfs -ra || true
    ! installed_by_us nfs-kernel-server || stop_service nfs-server.service rpcbind.socket rpcbind.service
fi
