#!/bin/bash
# A system whose package manager SCMT does not know. It has no Perl, Python or hostname either, and its SSH server is sshd.service.
set -euo pipefail

systemctl disable ssh.service
sed /^Alias=/d /lib/systemd/system/ssh.service >/lib/systemd/system/sshd.service
rm /lib/systemd/system/ssh.{service,socket} /etc/init.d/ssh
systemctl enable sshd

printf '%s\n' ID=other 'PRETTY_NAME="Another Linux"' >/usr/lib/os-release
rm -r /usr/bin/{apt*,dpkg*,perl*,hostname} /etc/apt /var/lib/dpkg
