#!/bin/bash
# Who may do what.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/master.sh"

apply_objects <"$SCMT_DIR/objects/nodes.yaml"
apply_objects <"$SCMT_DIR/objects/user-pods.yaml"
