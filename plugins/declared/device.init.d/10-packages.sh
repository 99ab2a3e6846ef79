#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/packages.sh"
source "$SCMT_DIR/helpers/files.sh"

apply_files "$SCMT_DECLARED_REPOSITORIES" repositories
apply_packages "$SCMT_DECLARED_PACKAGES"
