#!/bin/sh
# allow-forwarding add|delete: ufw and Docker drop what is forwarded, and a drop in any table is final.
# Written by SCMT; edits are overwritten.
port='{{SCMT_INTERFACE}}'

# in_iptables RULE...: at the end, where it overrules only the chain's policy.
in_iptables() {
    iptables --wait --delete FORWARD "$@" 2>/dev/null
    [ "$action" = delete ] || iptables --wait --append FORWARD "$@"
}

action=$1
if command -v iptables >/dev/null; then
    in_iptables --in-interface "$port" --source '{{SCMT_NETWORK}}' --jump ACCEPT
    in_iptables --out-interface "$port" --match conntrack --ctstate RELATED,ESTABLISHED --jump ACCEPT
fi
exit 0
