#!/bin/bash
# ifupdown, and root alone, with a password that must be changed and a wizard on any terminal.
# Follows armbian/build: armbian-firstrun and armbian-firstlogin in packages/bsp/common/usr/lib/armbian, and the console's
# autologin from lib/functions/rootfs/distro-agnostic.sh. The first runs beside sshd, as it did until its unit became a oneshot.
set -euo pipefail

apt-get install --yes ifupdown isc-dhcp-client
systemctl disable systemd-networkd.service systemd-networkd.socket
rm /etc/systemd/network/80-eth0.network
printf 'auto eth0\niface eth0 inet dhcp\n' >>/etc/network/interfaces

userdel --remove odroid
chpasswd <<<root:1234
chage --lastday 0 root
echo 'PermitRootLogin yes' >/etc/ssh/sshd_config.d/root.conf
touch /etc/armbian-release /root/.not_logged_in_yet
echo '[ ! -e /root/.not_logged_in_yet ] || [ ! -t 0 ] || touch /root/wizard-ran' >/etc/profile.d/wizard.sh

for getty in getty serial-getty; do
    printf '[Service]\nExecStart=\nExecStart=-/sbin/agetty --noissue --autologin root %%I linux\n' |
        install -D -m 644 /dev/stdin "/etc/systemd/system/$getty@.service.d/override.conf"
done
cat >/etc/systemd/system/armbian-firstrun.service <<END
[Unit]
After=ssh.service

[Service]
RemainAfterExit=yes
ExecStart=sh -c 'sleep 25; rm /etc/ssh/ssh_host_*; ssh-keygen -A; systemctl restart ssh; systemctl disable armbian-firstrun'

[Install]
WantedBy=multi-user.target
END
systemctl enable armbian-firstrun

# A name that the board is about to get, on loopback.
printf '127.0.0.1 localhost\n127.0.1.1 odroid node-%s\n::1 localhost node-%s\n' {1..9}{,} >/etc/hosts
