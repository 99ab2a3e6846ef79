#!/bin/bash
source "$SCMT_LIB"

# shellcheck disable=SC2086
remove_packages $SCMT_PACKAGES
