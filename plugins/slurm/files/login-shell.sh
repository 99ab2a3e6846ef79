#!/bin/sh
# The shell of the cluster's accounts on a node. Every SSH server starts it, with or without PAM.
# Written by SCMT; edits are overwritten.
if [ "${SSH_CONNECTION-}" ] && [ "$USER" != hduser ]; then
    /usr/local/lib/scmt/may-log-in "$(/usr/bin/id -u)" || exit 1
    export SCMT_LOGIN=1
fi
export SHELL=/bin/bash
[ $# != 0 ] || set -- --login
exec /bin/bash "$@"
