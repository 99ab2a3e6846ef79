#!/bin/bash
source "$SCMT_LIB"

# shellcheck disable=SC2086
require_packages $SCMT_PACKAGES
