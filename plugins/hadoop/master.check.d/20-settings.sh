#!/bin/bash
source "$SCMT_LIB"

if [[ ! $SCMT_SETTING_REPLICATION =~ ^[1-9][0-9]{0,2}$ ]] || ((SCMT_SETTING_REPLICATION > 512)); then
    fail "replication is '$SCMT_SETTING_REPLICATION'. Use a number of copies from 1 to 512."
fi
[[ $SCMT_SETTING_CHECKPOINT_PERIOD =~ ^[1-9][0-9]{0,8}$ ]] ||
    fail "checkpoint-period is '$SCMT_SETTING_CHECKPOINT_PERIOD'. Use a number of seconds, such as 3600."
[[ $SCMT_SETTING_CHECKSUM =~ ^([[:xdigit:]]{64}){0,2}$ ]] ||
    fail "checksum is '$SCMT_SETTING_CHECKSUM'. Use what sha256sum or sha512sum prints, without the file's name."
[[ $SCMT_SETTING_ARCHIVE =~ ^(https?://.|file:///|/) ]] ||
    fail "archive must be an http or https URL, or the full path of a file on the master."
# curl would take a part of such a password for the server's name, and print it.
url='^https?://([^@/?#[:space:]]*@)?(\[[^]@]*\]|[^]@/?#:[]+)(:[0-9]*)?([/?#][^[:space:]]*)?$'
[[ $SCMT_SETTING_ARCHIVE != http* || $SCMT_SETTING_ARCHIVE =~ $url ]] ||
    fail "archive is no valid URL. Write a space as %20, and in a password @ as %40, / as %2F, ? as %3F and # as %23."
check_account hduser "$SCMT_SETTING_UID" hadoop
