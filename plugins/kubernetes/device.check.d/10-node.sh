#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/requirements.sh"

require_worker
