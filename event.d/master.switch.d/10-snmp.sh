#!/bin/bash
# Reads an Ethernet switch: RFC 2863 has its ports, and the bridge MIBs have the MACs on each.
# time-limit: 300
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/snmp.sh"

INTERFACES=.1.3.6.1.2.1.2.2.1
EXTENSIONS=.1.3.6.1.2.1.31.1.1.1

tables=$(
    walk type $INTERFACES.3
    walk state $INTERFACES.8
    walk bits $INTERFACES.5
    walk in $INTERFACES.14
    walk out $INTERFACES.20
    walk name $EXTENSIONS.1
    walk megabits $EXTENSIONS.15
    walk_bridge
)
[[ $tables == type* ]] || fail "It has no table of interfaces (RFC 2863), or this login may not read it."
awk -f "$SCMT_DIR/helpers/switch-ports.awk" <<<"$tables"
