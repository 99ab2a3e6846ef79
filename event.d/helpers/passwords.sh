# shellcheck shell=bash
# Finds accounts that anyone can open. Only published passwords are tried, so none of the owner's is sent to a node.

factory_passwords=(odroid raspberry 1234 ubuntu dietpi orangepi radxa rock temppwd
    bananapi debian fa kali khadas linaro pi pine64 rock64 root toor)

# opens ACCOUNT HASH PASSWORD...: whether one of the passwords is the account's. Bash cannot call crypt(3).
# Perl comes first, because PAM's helper logs each wrong try.
opens() {
    local password
    if has_command perl; then
        perl -e 'chomp(my $hash = <STDIN>); (crypt($_, $hash) // "") eq $hash and exit for @ARGV; exit 1' "${@:3}" <<<"$2"
        return
    fi
    has_command unix_chkpwd || fail "Checking for factory passwords needs Perl or PAM. Install one of them."
    for password in "${@:3}"; do
        if unix_chkpwd "$1" nonull < <(printf '%s\0' "$password"); then return 0; fi
    done
    return 1
}

# accounts_opened_by PASSWORD...: also prints those that need none. NAME stands for the account's own name.
# A try can take a board half a second, so the cluster's users, whom no vendor made, are left out.
accounts_opened_by() {
    local name hash
    while IFS=: read -r name hash; do
        if [[ ! $hash ]] || opens "$name" "$hash" "${@/#NAME/$name}"; then echo "$name"; fi
    done < <(awk -F: '
        NR == FNR { if ($5 ~ /^SCMT user(,|$)/) users[$1]; next }
        NF > 1 && !($1 in users) && $2 !~ /^([!*]|\$6\$scmt)/ { print $1 ":" $2 }' /etc/passwd /etc/shadow)
}

guessable_accounts() {
    accounts_opened_by NAME "${factory_passwords[@]}"
}
