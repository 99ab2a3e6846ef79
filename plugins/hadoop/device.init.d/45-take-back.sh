#!/bin/bash
# For a node that has left before, or that has the address of one.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"
source "$SCMT_DIR/helpers/leaving.sh"

if as_user hduser grep -qsxF "$SCMT_NODE_IP" "$leaving_list"; then
    edit_leaving_list sed --in-place "/^${SCMT_NODE_IP//./[.]}\$/d"
fi
