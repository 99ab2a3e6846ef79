#!/bin/bash
# A board with no card: it has no network until a test runs lab/tests/netboot/firmware.py on it.
set -euo pipefail

apt-get install --yes python3
systemctl mask systemd-networkd.service systemd-networkd.socket systemd-networkd-wait-online.service ssh.service
