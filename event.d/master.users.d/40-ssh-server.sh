#!/bin/bash
# Gives the first users an SSH server to log in to. An owner who switches it off afterwards is not overruled.
source "$SCMT_LIB"

done=$SCMT_STATE_DIR/ssh-server
[[ ! -e $done ]] && grep -q $'\tpresent\t' "$SCMT_USERS_FILE" || exit 0
if ! is_running ssh.service && ! is_running ssh.socket && ! is_running dropbear.service &&
    [[ $(systemctl is-enabled ssh.service 2>/dev/null) != masked ]]; then
    # The master's other accounts could not be reached with a password before, and cannot afterwards.
    others=$(awk -F: '$5 !~ /^SCMT user(,|$)/ { print $1 }' /etc/passwd | paste --serial --delimiters ,)
    put_file /etc/ssh/sshd_config.d/scmt-other-accounts.conf <<END
# SCMT started this server for the cluster's users. Delete this file to let these accounts log in with a password too.
Match User $others
    PasswordAuthentication no
    KbdInteractiveAuthentication no
END
    install_packages openssh-server
    ssh-keygen -A
    is_running ssh.socket || start_service ssh.service
fi
touch "$done"
