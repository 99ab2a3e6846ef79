#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"
source "$SCMT_DIR/helpers/releases.sh"

check_unconfigured
require_packages slurmd
check_releases fail "$(release_of slurmd)" "$(<"$SCMT_STATE_DIR/export/release")"
# Debian 13 would start it with no settings, and apt would wait 90 s for it.
hold_back slurmd slurmd.service
install_packages slurmd "${common_packages[@]}"
