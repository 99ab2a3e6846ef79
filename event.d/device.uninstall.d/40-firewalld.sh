#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/firewalld.sh"

distrust_source
