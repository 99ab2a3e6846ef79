# shellcheck shell=sh
# Written by SCMT; edits are overwritten. Dropbear lets an expired password in, where OpenSSH asks for a new one.
case ${SSH_TTY:+$HOME} in
    /cluster/home/*) ! LC_ALL=C chage --list "$USER" | grep -q 'must be changed' || passwd || exit ;;
esac
