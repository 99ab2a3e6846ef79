#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

java_package >/dev/null
require_packages "${hadoop_tools[@]}" nftables
