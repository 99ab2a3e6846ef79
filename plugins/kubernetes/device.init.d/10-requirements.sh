#!/bin/bash
# A board that joins later has not been checked.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/requirements.sh"

require_worker
