#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/network.sh"

put_network "$SCMT_INTERFACE"
