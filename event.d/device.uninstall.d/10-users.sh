#!/bin/bash
# The core's uninstall steps run as a node is removed, after its plugins'.
source "$SCMT_LIB"

remove_users
