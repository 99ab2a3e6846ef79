#!/bin/bash
source "$SCMT_LIB"

[[ $SCMT_SHARED_MODE == replicated ]] || fail "This plugin keeps copies of a replicated /cluster. First set shared.mode to replicated."
