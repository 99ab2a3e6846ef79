#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"
source "$SCMT_DIR/helpers/admitted.sh"

prepare_firewall
admit_cluster
