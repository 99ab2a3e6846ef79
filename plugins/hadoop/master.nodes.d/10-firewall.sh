#!/bin/bash
# Follows the nodes rather than the members: a DataNode must get in before its node can be a member.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"
source "$SCMT_DIR/helpers/admitted.sh"

admit_cluster
