#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

check_unconfigured
install_packages slurmd "${common_packages[@]}"
check_release "$(release_of slurmd)" "$(<"$SCMT_STATE_DIR/export/release")"
