#!/bin/bash
# Written by SCMT; edits are overwritten.
# Holds the table. From Linux 5.12 it belongs to this process, and "nft flush ruleset" skips it.
# On an older kernel it is put back as soon as it is deleted.
set -euo pipefail

mkfifo "$RUNTIME_DIRECTORY/events"
exec 3<>"$RUNTIME_DIRECTORY/events"
nft monitor destroy tables >&3 &
echo reload >&3
exec nft --interactive < <(
    sed --unbuffered --quiet --regexp-extended \
        's,^(reload|delete table inet scmt_hadoop)\b.*,include "{{hadoop_conf}}/firewall.nft",p' <&3
)
