#!/bin/bash
# cloud-init, which reads the boot partition, turns passwords off and manages the names. chrony, with servers that use NTS.
# Follows cloud-init's own NoCloud source, and the page on chrony in Ubuntu Server's manual for 25.10.
set -euo pipefail

apt-get install --yes cloud-init chrony
sed -i 's/^pool .*/pool 1.ntp.ubuntu.com iburst nts prefer/' /etc/chrony/chrony.conf
# It may not set a container's clock.
printf '[Unit]\nConditionCapability=\n[Service]\nExecStart=\nExecStart=!/usr/sbin/chronyd -x\n' |
    install -D -m 644 /dev/stdin /etc/systemd/system/chrony.service.d/lab.conf
userdel --remove odroid
cat >/etc/cloud/cloud.cfg.d/90-card.cfg <<END
datasource_list: [NoCloud]
network: {config: disabled}
apt: {preserve_sources_list: true}
END

mkdir -p /boot/firmware /var/lib/cloud/seed
ln -s /boot/firmware /var/lib/cloud/seed/nocloud
echo 'instance-id: card' >/boot/firmware/meta-data
cat >/boot/firmware/user-data <<END
#cloud-config
hostname: ubuntu
manage_etc_hosts: true
ssh_pwauth: false
END
