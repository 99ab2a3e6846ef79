#!/bin/bash
# A login shell that is tcsh, and what hardening guides such as the CIS benchmarks do to sudo, sshd and mounts.
set -euo pipefail

apt-get install --yes tcsh fish
usermod --shell /usr/bin/tcsh odroid
echo 'echo -n "Authorised use only"' >/home/odroid/.tcshrc

cat >>/etc/sudoers <<END
Defaults requiretty, use_pty, log_input, log_output, umask=0077, timestamp_timeout=0
%sudo ALL=(ALL:ALL) PASSWD: ALL
END
dpkg-statoverride --update --add root sudo 4750 /usr/bin/sudo
printf 'MaxSessions 2\nMaxAuthTries 3\nAllowTcpForwarding no\n' >/etc/ssh/sshd_config.d/hardened.conf
sed -i 's/^UMASK.*/UMASK 077/; s/^PASS_MAX_DAYS.*/PASS_MAX_DAYS 60/' /etc/login.defs

cat >/etc/systemd/system/harden-mounts.service <<'END'
[Unit]
Before=ssh.service

[Service]
Type=oneshot
ExecStart=sh -ec 'for path in /tmp /var/tmp /dev/shm /home /var/lib/scmt; do \
    mkdir -p $path; mount --bind $path $path; mount -o remount,bind,noexec,nosuid $path; done'

[Install]
WantedBy=multi-user.target
END
systemctl enable harden-mounts
