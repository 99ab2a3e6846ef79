#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/network.sh"

put_network "$(interface_with "$SCMT_NODE_MAC")"
