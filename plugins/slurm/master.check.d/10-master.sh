#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

[[ $SCMT_SETTING_SLOTS =~ ^(cores|[1-9][0-9]{0,3})$ ]] ||
    fail "slots is '$SCMT_SETTING_SLOTS'. Give the number of tasks that a node runs at once, or 'cores'."
[[ $SCMT_SETTING_OUTAGE =~ ^[1-9][0-9]{0,4}$ ]] ||
    fail "outage is '$SCMT_SETTING_OUTAGE'. Give a number of seconds, such as 120."
[[ $SCMT_SETTING_ACCOUNTING =~ ^(auto|on|off|true|false)$ ]] ||
    fail "accounting is '$SCMT_SETTING_ACCOUNTING'. Give auto, on or off."
check_unconfigured
for port in 6817 6819; do
    require_port "$port" 'slurm*.service' 'Slurm needs it: stop that program first.'
done
require_packages slurmctld "${common_packages[@]}"
