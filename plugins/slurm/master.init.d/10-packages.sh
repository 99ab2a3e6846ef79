#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"
source "$SCMT_DIR/helpers/releases.sh"

install_packages slurmctld "${common_packages[@]}"
release_of slurmctld | put_file "$SCMT_STATE_DIR/export/release"
