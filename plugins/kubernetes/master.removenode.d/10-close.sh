#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/standing.sh"

set_standing "$SCMT_REASON"
