#!/bin/bash
# Tells the nodes which file system to serve, and to whom. It runs again when SCMT_SHARED_MODE changes.
source "$SCMT_LIB"

core=${SCMT_STATE_DIR%/*}/core
put_file "$SCMT_STATE_DIR/export/id" < <(cat "$core/export/moosefs-id" 2>/dev/null)
put_file "$SCMT_STATE_DIR/export/retired" < <(sed -n 's/ retired .*//p' "$core/standby/moosefs" 2>/dev/null)
put_file "$SCMT_STATE_DIR/export/hosts" < <(cluster_addresses "$SCMT_NODES_FILE")
