#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/services.sh"

apply_services "$SCMT_DECLARED_SERVICES"
