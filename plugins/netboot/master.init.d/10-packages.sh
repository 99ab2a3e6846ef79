#!/bin/bash
source "$SCMT_LIB"

install_packages nfs-kernel-server u-boot-tools
