#!/bin/bash
# password-logins.sh NAME...: how each could log in to the master. Prints the name, and one of:
# has-password, needs-password, keys-only, and not-listed if the SSH server lets in only certain accounts.
set -f
mkdir -p /run/sshd
for name; do
    # Where there is no server yet, the one that is installed takes passwords.
    settings=$(sshd -T -C "user=$name,host=client,addr=192.0.2.1" 2>/dev/null)
    listed=
    # shellcheck disable=SC2013 # Each is one word.
    for pattern in $(awk '$1 == "allowusers" || $1 == "allowgroups" { sub(/@.*/, "", $2); print $2 }' <<<"$settings"); do
        # shellcheck disable=SC2053 # It is a pattern.
        [[ $listed == yes || $name == $pattern ]] && listed=yes || listed=no
    done
    if [[ $listed == no ]]; then
        echo "$name not-listed"
    elif grep -qE '^(passwordauthentication no|authenticationmethods publickey)$' <<<"$settings" ||
        { [[ ! $settings ]] && grep -qsE '^DROPBEAR_EXTRA_ARGS=.*-s\b' /etc/default/dropbear; }; then
        echo "$name keys-only"
    elif [[ $(getent shadow "$name") == "$name:\$"* ]]; then
        echo "$name has-password"
    else
        echo "$name needs-password"
    fi
done
