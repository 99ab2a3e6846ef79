#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/packages.sh"
source "$SCMT_DIR/helpers/files.sh"
source "$SCMT_DIR/helpers/services.sh"

apply_services /dev/null
apply_files /dev/null files
apply_packages /dev/null
apply_files /dev/null repositories
