#!/bin/bash
source "$SCMT_LIB"

# A declared repository may not be on this node yet.
[[ ! -s $SCMT_DECLARED_REPOSITORIES ]] || exit 0
mapfile -t names <"$SCMT_DECLARED_PACKAGES"
require_packages "${names[@]}"
