#!/bin/bash
# NetworkManager, a sudo that asks for nothing, deb822 sources, and apt locked after each boot.
# Follows RPi-Distro/pi-gen's bookworm branch, stage0 to stage2, on a card that has had a first user set up.
set -euo pipefail

apt-get install --yes network-manager
systemctl disable systemd-networkd.service systemd-networkd.socket
rm /etc/systemd/network/80-eth0.network
install -m 600 /dev/stdin /etc/NetworkManager/system-connections/wired.nmconnection <<END
[connection]
id=wired
type=ethernet
interface-name=eth0

[ipv6]
method=disabled
END

userdel --remove odroid
useradd --create-home --shell /bin/bash pi
chpasswd <<<pi:raspberry
echo 'pi ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/010_pi-nopasswd

rm /etc/apt/sources.list
cat >/etc/apt/sources.list.d/debian.sources <<END
Types: deb
URIs: http://mirror.lab/debian
Suites: bookworm
Components: main
Signed-By: /etc/apt/trusted.gpg.d/lab.gpg
END

# Takes apt's two locks as unattended-upgrades does, until a test stops it.
cat >/usr/local/sbin/hold-apt <<'END'
#!/usr/bin/perl
use Fcntl;
my @held = map {
    open(my $lock, '>', $_) or die;
    fcntl($lock, F_SETLK, my $whole = pack('s x30', F_WRLCK)) or die;
    $lock
} qw(/var/lib/dpkg/lock-frontend /var/lib/apt/lists/lock);
sleep;
END
chmod +x /usr/local/sbin/hold-apt
printf '[Service]\nExecStart=/usr/local/sbin/hold-apt\n[Install]\nWantedBy=multi-user.target\n' >/etc/systemd/system/hold-apt.service
systemctl enable hold-apt
