#!/bin/bash
# A master with netplan, which asks for a lease on every port, and systemd-resolved. ufw is on, Docker runs, and there is no ISC dhcpd.
# Follows the netplan file of Ubuntu's server images. The programs are Debian's builds.
set -euo pipefail

bash /run/images/master.sh
apt-get install --yes netplan.io ufw docker.io
rm /etc/systemd/network/80-eth0.network
install -D -m 600 /dev/stdin /etc/netplan/50-cloud-init.yaml <<END
network:
  version: 2
  ethernets:
    eth0:
      addresses: [198.51.100.2/24]
      routes: [{to: default, via: 198.51.100.1}]
      nameservers: {addresses: [198.51.100.1]}
    others: {match: {name: eth*}, dhcp4: true, optional: true}
END
sed -i s/^ENABLED=no/ENABLED=yes/ /etc/ufw/ufw.conf
printf 'Package: isc-dhcp-server\nPin: version *\nPin-Priority: -1\n' >/etc/apt/preferences.d/no-isc
# The lab's disks are overlays already.
install -D -m 644 /dev/stdin /etc/docker/daemon.json <<<'{"storage-driver": "vfs"}'
