#!/bin/bash
# password-logins.sh NAME...: how each could log in to the master. Prints the name, and those of these words that hold:
# has-password, keys-only, and not-listed if the SSH server lets in only certain other accounts.
set -f
mkdir -p /run/sshd

# allows SETTING NAME...: a setting that is not there allows all.
allows() {
    local patterns pattern candidate
    patterns=$(awk -v setting="$1" '$1 == setting { sub(/@.*/, "", $2); print $2 }' <<<"$settings")
    for pattern in ${patterns:-*}; do
        for candidate in "${@:2}"; do
            # shellcheck disable=SC2053 # It is a pattern.
            [[ $candidate != $pattern ]] || return 0
        done
    done
    return 1
}

for name; do
    # Where there is no server yet, the one that is installed takes passwords.
    settings=$(sshd -T -C "user=$name,host=client,addr=192.0.2.1" 2>/dev/null)
    facts=()
    [[ $(getent shadow "$name") != "$name:\$"* ]] || facts+=(has-password)
    if grep -qE '^(passwordauthentication no|authenticationmethods publickey)$' <<<"$settings" ||
        { [[ ! $settings ]] && grep -qsE '^DROPBEAR_EXTRA_ARGS=.*-s\b' /etc/default/dropbear; }; then
        facts+=(keys-only)
    fi
    # A new user's only group has their name.
    read -r -a groups < <(id --groups --name "$name" 2>/dev/null || echo "$name")
    allows allowusers "$name" && allows allowgroups "${groups[@]}" || facts+=(not-listed)
    echo "$name ${facts[*]}"
done
