#!/bin/bash
# A master with ifupdown, which asks for a lease on its second port, as DietPi's and older Armbian's /etc/network/interfaces do.
set -euo pipefail

bash /run/images/master.sh
apt-get install --yes ifupdown isc-dhcp-client
systemctl disable systemd-networkd.service systemd-networkd.socket systemd-resolved.service
rm /etc/systemd/network/80-eth0.network /etc/resolv.conf
echo 'nameserver 198.51.100.1' >/etc/resolv.conf
echo 'timeout 3; retry 5;' >>/etc/dhcp/dhclient.conf
cat >>/etc/network/interfaces <<END
auto eth0 eth1
iface eth0 inet static
    address 198.51.100.2/24
    gateway 198.51.100.1
iface eth1 inet dhcp
END
