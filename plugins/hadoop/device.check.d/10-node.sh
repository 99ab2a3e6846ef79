#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"
source "$SCMT_DIR/helpers/memory.sh"

check_node_memory "$SCMT_NODE_NAME" "$SCMT_NODE_MEMORY"
check_account hduser "$SCMT_SETTING_UID" hadoop
java_package >/dev/null
require_packages "${hadoop_tools[@]}" nftables
