#!/bin/bash
# The DataNode takes one of its ports from this file, so it cannot wait for the members step.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"
source "$SCMT_DIR/helpers/members.sh"

put_members_config >/dev/null
