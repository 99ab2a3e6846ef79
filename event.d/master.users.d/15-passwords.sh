#!/bin/bash
# Sets the first passwords that "user add" has shown. Each is expired, so the first login asks for a new one.
source "$SCMT_LIB"

given=$SCMT_STATE_DIR/user-passwords
hashes=$SCMT_STATE_DIR/password-hashes
[[ -s $SCMT_USERS_FILE ]] || exit 0

put_file /usr/local/lib/scmt/keep-passwords 755 <"$SCMT_DIR/helpers/keep-passwords.sh"
put_unit templates/scmt-passwords.service
stop_service scmt-passwords.service
# After a restore or a takeover, this brings back the passwords that users have chosen.
/usr/local/lib/scmt/keep-passwords "$hashes"

while IFS=$'\t' read -r name _ wish _ key _; do
    if [[ $wish != present ]]; then
        rm -f "$given/$name"
        ! grep -q "^$name:" "$hashes" || sed --in-place "/^$name:/d" "$hashes"
    elif [[ -e $given/$name ]]; then
        chpasswd <<<"$name:$(<"$given/$name")"
        chage --lastday 0 "$name"
        rm "$given/$name"
    elif [[ $key ]] && grep -q "^$name:[^:]*:0:" /etc/shadow; then
        # A login by their new key would ask for a password that they have no use for.
        usermod --password '*' "$name"
    fi
done <"$SCMT_USERS_FILE"
/usr/local/lib/scmt/keep-passwords "$hashes"
start_service scmt-passwords.service
put_template templates/first-password.sh /etc/profile.d/scmt-first-password.sh

# Or root's "su - NAME" would be asked to choose that user's password. The rule must come before the others.
rule='account sufficient pam_succeed_if.so quiet ruser = root home =~ /cluster/home/* # SCMT'
if grep -qs '^[^:]*:[^:]*:0:' /etc/shadow && [[ -e /etc/pam.d/su ]] && ! grep -qxF "$rule" /etc/pam.d/su; then
    sed --in-place "/^@include common-account/i $rule" /etc/pam.d/su
fi
