#!/bin/bash
# Written by SCMT; edits are overwritten. It connects to the masters, so the board needs no fixed address.
options='gmcast.listen_addr=tcp://0.0.0.0:7273; pc.weight=2; pc.recovery=false; pc.npvo=true; {{times}}'
options+='; socket.ssl_key={{key}}; socket.ssl_cert={{key}}; socket.ssl_ca={{key}}'

# garbd catches the signal, and needs its log until it has left the group.
trap '' TERM
# Once both masters have shut down, it would stay a group of its own for ever. So this ends, and systemd starts it again.
exec sed --unbuffered '/New COMPONENT: primary = yes.*memb_num = 1$/q' \
    < <(garbd --group scmt --name '{{SCMT_NODE_NAME}}' --address '{{addresses}}' --options "$options" 2>&1)
