#!/bin/bash
# Reads the whole InfiniBand fabric from this host's adapter.
source "$SCMT_LIB"

has_command ibnetdiscover || install_packages infiniband-diags
topology=$(ibnetdiscover) || fail "ibnetdiscover failed on $HOSTNAME. Does it have an InfiniBand port with a cable?"
# It exits with 1 when it has found errors. A threshold would hide a counter's first errors.
counters=$(ibqueryerrors --skip-sl --threshold-file /dev/null 2>/dev/null) || true
[[ $counters == *'## Summary'* ]] || fail "ibqueryerrors failed on $HOSTNAME."
printf '%s\n' "$counters" "$topology" | awk -f "$SCMT_DIR/helpers/infiniband-ports.awk"
