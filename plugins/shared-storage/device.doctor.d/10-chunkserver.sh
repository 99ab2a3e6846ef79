#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/node.sh"

[[ ! $(chunks_home) ]] || is_running "$CHUNKSERVER" ||
    finding "Its copies of /cluster are out of reach." "There, see: journalctl -u $CHUNKSERVER"
