#!/bin/bash
# dhcpcd, and Dropbear with no SFTP and no ssh-keygen.
# Follows MichaIng/DietPi: dietpi-firstboot.bash, which leaves the install stage at 0, and dietpi/dietpi-login.
set -euo pipefail

apt-get purge --yes openssh-server openssh-sftp-server openssh-client
apt-get install --yes dhcpcd dropbear
systemctl disable systemd-networkd.service systemd-networkd.socket systemd-resolved.service
rm /etc/systemd/network/80-eth0.network /etc/resolv.conf
touch /etc/resolv.conf
# A container has no udev for dhcpcd to wait for.
echo nodev >>/etc/dhcpcd.conf

userdel --remove odroid
chpasswd <<<root:dietpi

install -D -m 644 /dev/stdin /boot/dietpi/.install_stage <<<0
echo 'grep -qx 2 /boot/dietpi/.install_stage || echo "The first run setup needs root."' >>/etc/bash.bashrc

# A repository that is HTTPS, and dead.
echo 'deb [trusted=yes] https://vendor.lab:8443/apt stable main' >/etc/apt/sources.list.d/vendor.list
