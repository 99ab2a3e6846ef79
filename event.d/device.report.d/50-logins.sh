#!/bin/bash
# shellcheck disable=SC2016
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/report.sh"

show 'sshd -T | grep -E "^(port|permitroot|passwordauth|pubkeyauth|authenticationm|authorizedkeysf|max|allow[ug]|deny|usepam)"' \
    'grep -hs ^Defaults /etc/sudoers /etc/sudoers.d/*' 'getent passwd 0 1000 scmt | cut -d : -f 3,7' \
    'journalctl --quiet --no-hostname --unit ssh --unit sshd --unit dropbear --grep "(for|User|user) .?scmt\b" --lines 15'
