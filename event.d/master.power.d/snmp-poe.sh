#!/bin/bash
# A PoE switch, by SNMP. RFC 3621 has the ports' power, and the bridge MIBs have the MACs on each port.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/snmp.sh"

POE=.1.3.6.1.2.1.105.1

case $SCMT_POWER_ACTION in
    on) snmpset -- "$host" "$POE.1.1.3.$SCMT_POWER_OUTLET" i 1 2>&1 | xargs -d '\n' ;;
    off) snmpset -- "$host" "$POE.1.1.3.$SCMT_POWER_OUTLET" i 2 2>&1 | xargs -d '\n' ;;
    status)
        tables=$(
            walk enabled $POE.1.1.3
            walk detection $POE.1.1.6
            walk watts $POE.3.1.1.4
            walk_bridge
        )
        [[ $tables == enabled* ]] || fail "It has no table of PoE ports (RFC 3621), or this login may not read it."
        awk -v ports="${SCMT_SETTING_PORTS-}" -f "$SCMT_DIR/helpers/poe-ports.awk" <<<"$tables"
        ;;
esac
