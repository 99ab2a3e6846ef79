#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/releases.sh"

release=$(release_of slurmd)
[[ ! $release || ! -e $SCMT_STATE_DIR/export/release ]] || check_releases finding "$release" "$(<"$SCMT_STATE_DIR/export/release")"
has_package slurmd || exit 0

[[ ! -e /run/scmt-memory-cgroup-owed ]] ||
    finding 'A reboot is needed to switch the memory cgroup on.' "Run: scmt reboot $SCMT_NODE_NAME"
[[ $SCMT_NODE_ID == 0 ]] || is_running scmt-node-watchdog.service ||
    finding 'The watchdog does not run, so a long outage would not end its jobs.' 'On the node, see: journalctl -u scmt-node-watchdog'
