#!/bin/bash
# shellcheck disable=SC2086
source "$SCMT_LIB"

remove_unit scmt-tie-breaker.service
rm -f /usr/local/lib/scmt/tie-breaker /etc/scmt-tie-breaker.pem "$SCMT_STATE_DIR/export/group.pem"
! id scmt-tie-breaker &>/dev/null || userdel scmt-tie-breaker
remove_packages $SCMT_PACKAGES
