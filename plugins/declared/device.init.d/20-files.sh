#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/files.sh"

apply_files "$SCMT_DECLARED_FILES" files
