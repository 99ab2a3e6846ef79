#!/bin/bash
source "$SCMT_LIB"

drift=$(bash "$SCMT_DIR/helpers/drift.sh" "$SCMT_LIB" "$SCMT_STATE_DIR")
while IFS=$'\t' read -r _ problem; do
    [[ ! $problem ]] || finding "The $problem." 'Run: sudo scmt apply'
done <<<"$drift"
