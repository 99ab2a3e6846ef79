#!/bin/sh
# Written by 'scmt prepare-card'. At the first boot, lets the master in with its key.
set -e
home=/var/lib/scmt/login

mkdir -p $home/.ssh
id scmt >/dev/null 2>&1 ||
    useradd --system --user-group --home-dir $home --shell /bin/sh --password '*' --comment SCMT scmt
echo 'MASTER-KEY' >$home/.ssh/authorized_keys
chown -R scmt: $home
echo 'scmt ALL=(ALL:ALL) NOPASSWD: ALL' >/etc/sudoers.d/scmt
chmod 440 /etc/sudoers.d/scmt

# Anyone can know a factory password that was never changed.
awk -F: '$3 == "0" { print $1 }' /etc/shadow | while read -r user; do
    usermod --lock "$user"
done
[ ! -e /root/.not_logged_in_yet ] || usermod --lock root
