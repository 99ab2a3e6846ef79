#!/bin/bash
# shellcheck disable=SC2016
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/report.sh"

if [[ $(package_manager) == dnf ]]; then
    package_versions | grep -E '^(systemd|bash|dnf5?|rpm|sudo|openssh-server|cloud-init|NetworkManager|chrony|firewalld|selinux-policy|nfs-utils) ' || true
    echo
    show 'grep -hs "^\[" /etc/yum.repos.d/*.repo'
    exit 0
elif [[ ! $(package_manager) ]]; then
    echo "It has neither apt nor dnf."
    exit 0
fi

names='scmt systemd bash apt sudo sudo-rs openssh-server dropbear cloud-init netplan.io network-manager dhcpcd* ifupdown chrony
    systemd-timesyncd systemd-resolved apparmor ufw firewalld docker* nftables iptables isc-dhcp-server kea-dhcp4-server dnsmasq* approx
    nfs-common nfs-kernel-server keepalived openjdk-*-jre-headless slurmd slurmctld openmpi-bin mpich mariadb-server'
set -f
# shellcheck disable=SC2086 # Each is one word.
dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Version}\n' $names 2>/dev/null | grep -v ^not-installed || true
echo
# Of a repository only the server, as its path may hold a token.
show 'dpkg --audit' 'apt-get indextargets --no-release-info --format "\$(SITE) \$(RELEASE)" |
    sed -E "s#^(.*:9999/[^/ ]*|[a-z+]*://[^/ ]*)[^ ]*#\1#" | sort -u'
