#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

[[ $SCMT_SETTING_SLOTS =~ ^(cores|[1-9][0-9]{0,3})$ ]] ||
    fail "slots is '$SCMT_SETTING_SLOTS'. Give the number of tasks that a node runs at once, or 'cores'."
check_unconfigured
require_packages slurmctld "${common_packages[@]}"
