#!/bin/bash
# A PoE switch, by SNMP. RFC 3621 has the ports' power, and the bridge MIBs have the MACs on each port.
source "$SCMT_LIB"

host=${SCMT_SETTING_HOST:?give the device a host}
has_command snmpset || install_packages snmp

# Net-SNMP reads the passwords from a file, so that no command line shows them.
SNMPCONFPATH=$(mktemp --directory --tmpdir=/run)
trap 'rm -r "$SNMPCONFPATH"' EXIT
export SNMPCONFPATH SNMP_PERSISTENT_DIR=$SNMPCONFPATH MIBS=''
if [[ ${SCMT_SETTING_USER-} ]]; then
    cat <<END
defVersion 3
defSecurityName $SCMT_SETTING_USER
defSecurityLevel $([[ ${SCMT_SETTING_PRIVACY-} == none ]] && echo authNoPriv || echo authPriv)
defAuthType ${SCMT_SETTING_AUTH:-SHA}
defAuthPassphrase ${SCMT_SETTING_PASSWORD:?give the device a password}
defPrivType $([[ ${SCMT_SETTING_PRIVACY:-none} == none ]] && echo AES || echo "$SCMT_SETTING_PRIVACY")
defPrivPassphrase ${SCMT_SETTING_PRIVACY_PASSWORD:-$SCMT_SETTING_PASSWORD}
END
else
    printf 'defVersion 2c\ndefCommunity %s\n' "${SCMT_SETTING_COMMUNITY:?give the device a community, or a user and a password}"
fi >"$SNMPCONFPATH/snmp.conf"
mkdir "$SNMPCONFPATH/cert_indexes"

POE=.1.3.6.1.2.1.105.1
BRIDGE=.1.3.6.1.2.1.17

# walk LABEL OID: prints the label, the index and the number of each row.
walk() {
    snmpbulkwalk -OnqeU -- "$host" "$2" | awk -v label="$1" -v oid="$2." '
        index($1, oid) == 1 && $2 ~ /^[0-9]+$/ { print label, substr($1, length(oid) + 1), $2 }'
}

case $SCMT_POWER_ACTION in
    on) snmpset -- "$host" "$POE.1.1.3.$SCMT_POWER_OUTLET" i 1 2>&1 | xargs -d '\n' ;;
    off) snmpset -- "$host" "$POE.1.1.3.$SCMT_POWER_OUTLET" i 2 2>&1 | xargs -d '\n' ;;
    status)
        tables=$(
            walk enabled $POE.1.1.3
            walk detection $POE.1.1.6
            walk watts $POE.3.1.1.4
            walk interface $BRIDGE.1.4.1.2
            walk mac $BRIDGE.7.1.2.2.1.2
            walk mac $BRIDGE.4.3.1.2
        )
        [[ $tables == enabled* ]] || fail "It has no table of PoE ports (RFC 3621), or this login may not read it."
        awk -v ports="${SCMT_SETTING_PORTS-}" -f "$SCMT_DIR/helpers/poe-ports.awk" <<<"$tables"
        ;;
esac
