#!/bin/bash
# shellcheck disable=SC2086 # It is a list.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/node.sh"
source "$SCMT_DIR/helpers/disk.sh"

require_own_disk
require_packages $SCMT_PACKAGES
