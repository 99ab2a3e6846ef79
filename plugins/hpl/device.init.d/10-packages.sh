#!/bin/bash
source "$SCMT_LIB"

# shellcheck disable=SC2086
install_packages $SCMT_PACKAGES
