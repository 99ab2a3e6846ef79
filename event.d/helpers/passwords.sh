# shellcheck shell=bash
# Finds accounts that anyone can open. Only published passwords are tried, so none of the owner's is sent to a node.

factory_passwords=(odroid raspberry 1234 ubuntu dietpi orangepi radxa rock temppwd
    bananapi debian fa kali khadas linaro pi pine64 rock64 root toor)

# Bash cannot call crypt(3). Debian always has Perl, and Fedora has Python.
can_check_passwords() {
    has_command perl || has_command python3
}

# hash_password SALT <PASSWORD
hash_password() {
    if has_command perl; then
        perl -e 'chomp(my $password = <STDIN>); print crypt $password, $ARGV[0]' "$1"
    else
        python3 -I "$SCMT_DIR/helpers/passwords.py" hash "$1"
    fi
}

# accounts_opened_by PASSWORD...: also prints those that need none. NAME stands for the account's own name.
# A try can take a board half a second, so the cluster's users, whom no vendor made, are left out.
accounts_opened_by() {
    if ! has_command perl; then
        python3 -I "$SCMT_DIR/helpers/passwords.py" opened-by "$@"
        return
    fi
    perl -e '
        open my $passwd, "<", "/etc/passwd" or die "/etc/passwd: $!\n";
        open my $shadow, "<", "/etc/shadow" or die "/etc/shadow: $!\n";
        my %skipped = map { /^([^:]+):(?:[^:]*:){3}SCMT user[:,]/ ? ($1 => 1) : () } <$passwd>;
        ACCOUNT: while (<$shadow>) {
            my ($name, $hash) = split /:/;
            next if !defined $hash || $skipped{$name} || $hash =~ /^(?:[!*]|\$6\$scmt)/;
            for my $password (map { $_ eq "NAME" ? $name : $_ } @ARGV) {
                next if $hash ne "" && (crypt($password, $hash) // "") ne $hash;
                print "$name\n";
                next ACCOUNT;
            }
        }' "$@"
}

guessable_accounts() {
    accounts_opened_by NAME "${factory_passwords[@]}"
}
