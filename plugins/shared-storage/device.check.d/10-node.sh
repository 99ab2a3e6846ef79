#!/bin/bash
# shellcheck disable=SC2086 # It is a list.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/node.sh"
source "$SCMT_DIR/helpers/requirements.sh"

require_own_disk
require_masters_release
require_packages $SCMT_PACKAGES
