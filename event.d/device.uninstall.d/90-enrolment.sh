#!/bin/bash
# The account scmt and the console password stay. They let the owner in, and the master after "scmt approve".
source "$SCMT_LIB"

takes_passwords() {
    if is_running dropbear.service; then
        ! grep -qsE '^DROPBEAR_EXTRA_ARGS=.*-s\b' /etc/default/dropbear
    else
        [[ $(sshd -T -C user=scmt,host=master,addr="$SCMT_MASTER_IP") == *$'\npasswordauthentication yes'* ]]
    fi
}

# Where only a key can log in, nothing could adopt the board without the master's.
if takes_passwords && grep -q '^scmt:\$' /etc/shadow; then
    rm -f /var/lib/scmt/login/.ssh/authorized_keys
fi

# A lane's shell reports through its output file, and holds a lock on its folder.
find /var/lib/scmt -mindepth 1 -maxdepth 1 ! -name login ! -name work -exec rm -rf --one-file-system {} +
find /var/lib/scmt/work -mindepth 2 -maxdepth 2 ! -name output -exec rm -rf --one-file-system {} +
find /var/lib/scmt/work -name output -exec truncate --size 0 {} +
