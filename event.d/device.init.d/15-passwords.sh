#!/bin/bash
# Replaces factory passwords with this board's own, which "scmt password" prints. It comes after the clock,
# since a password that was set in 1970 counts as expired.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/passwords.sh"

: "${SCMT_CONSOLE_PASSWORD:?}"

accounts=$(
    accounts_opened_by "${factory_passwords[@]}"
    awk -F: '$2 ~ /^\$6\$scmt/ || ($1 == "scmt" && $2 == "*") { print $1 }' /etc/shadow
)
for account in $accounts; do
    echo "$account:$SCMT_CONSOLE_HASH"
done | chpasswd --encrypted

[[ ! $accounts ]] || put_file /etc/issue.d/scmt.issue <<END
The password of ${accounts//$'\n'/, } is printed by this command on the master: scmt password $SCMT_NODE_MAC

END
