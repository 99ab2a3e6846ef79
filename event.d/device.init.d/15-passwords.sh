#!/bin/bash
# Replaces factory passwords with this board's own, which "scmt password" prints. It comes after the clock,
# since a password that was set in 1970 counts as expired.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/passwords.sh"

: "${SCMT_CONSOLE_PASSWORD:?}"
if ! can_check_passwords; then
    chpasswd <<<"scmt:$SCMT_CONSOLE_PASSWORD"
    echo "It has neither Perl nor Python, so only the account scmt got the console password. Change the factory passwords yourself."
    exit 0
fi

# The salt marks a password as ours, so that it can be told from one that the owner sets later.
hash=$(hash_password "\$6\$scmt${SCMT_NODE_MAC//:/}" <<<"$SCMT_CONSOLE_PASSWORD")
# shellcheck disable=SC2016
[[ $hash == '$6$scmt'* ]] || fail "This system cannot hash a password with SHA-512."

accounts=$(
    accounts_opened_by "${factory_passwords[@]}"
    awk -F: '$2 ~ /^\$6\$scmt/ || ($1 == "scmt" && $2 == "*") { print $1 }' /etc/shadow
)
for account in $accounts; do
    echo "$account:$hash"
done | chpasswd --encrypted

[[ ! $accounts ]] || put_file /etc/issue.d/scmt.issue <<END
The password of ${accounts//$'\n'/, } is printed by this command on the master: scmt password $SCMT_NODE_MAC

END
