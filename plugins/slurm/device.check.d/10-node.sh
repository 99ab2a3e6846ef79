#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"
source "$SCMT_DIR/helpers/releases.sh"

check_unconfigured
require_packages slurmd "${common_packages[@]}"
# The master has no Slurm yet to ask. If its system is not known, the install itself compares the two.
masters=$(release_on "$SCMT_MASTER_SYSTEM")
[[ ! $masters ]] || check_releases fail "$(release_of slurmd)" "$masters"
