#!/bin/bash
# suite: trixie
# A Lite card as it is flashed: cloud-init with nothing to do, SSH off, and a wizard that holds up the boot.
# Follows RPi-Distro/pi-gen: stage2/04-cloud-init and export-image/01-user-rename; RPi-Distro/userconf-pi: userconf-service
# and its unit; RPi-Distro/raspberrypi-sys-mods: sshswitch.service.
set -euo pipefail

apt-get install --yes cloud-init
usermod --login pi --password '!' odroid
systemctl disable ssh
printf '%s\n' 'datasource_list: [NoCloud]' 'network: {config: disabled}' 'apt: {preserve_sources_list: true}' 'users: []' \
    >/etc/cloud/cloud.cfg.d/90-card.cfg

mkdir -p /boot/firmware /var/lib/cloud/seed
ln -s /boot/firmware /var/lib/cloud/seed/nocloud
echo 'instance-id: rpios-image' >/boot/firmware/meta-data
printf '#cloud-config\n#users:\n#- name: pi\n' >/boot/firmware/user-data
echo 'Raspberry Pi reference 2025-10-01' >/boot/firmware/issue.txt
touch /boot/firmware/{config,cmdline}.txt

# oneshot NAME SCRIPT
oneshot() {
    printf '[Service]\nType=oneshot\nExecStart=sh -c "%s"\n[Install]\nWantedBy=multi-user.target\n' "$2" >"/etc/systemd/system/$1.service"
    systemctl enable "$1"
}
oneshot sshswitch 'if rm /boot/firmware/ssh; then systemctl --no-block enable --now ssh; fi'
oneshot userconfig 'chpasswd --encrypted </boot/firmware/userconf.txt || sleep infinity; rm /boot/firmware/userconf.txt; systemctl disable userconfig'
