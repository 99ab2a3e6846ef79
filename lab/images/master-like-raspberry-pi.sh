#!/bin/bash
# A master with dhcpcd, and a cloud-init that writes /etc/hosts at each boot. Its own DNS server holds port 53, as Pi-hole does.
# Follows the dhcpcd.conf of pi-gen's bullseye branch, raspberrypi/rpi-imager's src/customization_generator.cpp, and
# the default of Pi-hole's dnsmasq, which binds every address.
set -euo pipefail

bash /run/images/master.sh
apt-get install --yes dhcpcd cloud-init dnsmasq
systemctl disable systemd-networkd.service systemd-networkd.socket systemd-resolved.service
rm /etc/systemd/network/80-eth0.network /etc/resolv.conf
echo 'nameserver 127.0.0.1' >/etc/resolv.conf
# A container has no udev for dhcpcd to wait for.
cat >>/etc/dhcpcd.conf <<END
nodev
noarp
interface eth0
static ip_address=198.51.100.2/24
static routers=198.51.100.1
END
printf '%s\n' no-resolv server=198.51.100.1 address=/pi.hole/198.51.100.2 >/etc/dnsmasq.d/own.conf

printf '%s\n' 'datasource_list: [NoCloud]' 'network: {config: disabled}' 'apt: {preserve_sources_list: true}' 'users: []' \
    >/etc/cloud/cloud.cfg.d/90-card.cfg
install -D -m 644 /dev/stdin /var/lib/cloud/seed/nocloud/meta-data <<<'instance-id: rpi-imager'
printf '#cloud-config\nhostname: workstation\nmanage_etc_hosts: true\n' >/var/lib/cloud/seed/nocloud/user-data
