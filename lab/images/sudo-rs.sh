#!/bin/bash
# suite: trixie
# The sudo of Ubuntu 25.10 and later, in Debian's build.
set -euo pipefail

apt-get install --yes sudo-rs
ln -sf "$(command -v sudo-rs)" /usr/bin/sudo
ln -sf "$(command -v visudo-rs)" /usr/sbin/visudo
