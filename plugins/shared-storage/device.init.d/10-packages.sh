#!/bin/bash
# shellcheck disable=SC2086 # It is a list.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/node.sh"

hold_back moosefs-chunkserver moosefs-chunkserver.service
install_packages $SCMT_PACKAGES
