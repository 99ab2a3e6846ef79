# shellcheck shell=bash
# Prepares Net-SNMP for the switch in the settings.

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

BRIDGE=.1.3.6.1.2.1.17

# walk LABEL OID: prints the label, the index and the value of each row.
walk() {
    snmpbulkwalk -OnqeUa -- "$host" "$2" | awk -v label="$1" -v oid="$2." '
        index($1, oid) == 1 && !/^[^ ]+ No (Such|more) / { $1 = substr($1, length(oid) + 1); print label, $0 }'
}

# Prints the interface of each bridge port, and the port of each MAC, with and without VLANs.
walk_bridge() {
    walk interface $BRIDGE.1.4.1.2
    walk mac $BRIDGE.7.1.2.2.1.2
    walk mac $BRIDGE.4.3.1.2
}
