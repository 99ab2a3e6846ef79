#!/bin/bash
source "$SCMT_LIB"

[[ ${SCMT_SETTING_MEMORY^^} =~ ^(([1-9]|[1-8][0-9]|90)%|[1-9][0-9]{0,5}[MG]B?)$ ]] ||
    fail "memory is what HPL's matrix takes on each node: a share of the free memory up to 90%, or a size such as 500M."
