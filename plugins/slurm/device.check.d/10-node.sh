#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

check_unconfigured
require_packages slurmd "${common_packages[@]}"
