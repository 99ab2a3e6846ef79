#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/release.sh"

for architecture in $({ echo "$own_architecture" && node_architectures; } | sort --unique); do
    [[ ! -d $(programs_for "$architecture") ]] || continue
    while read -r source; do
        check_source "$source"
    done < <(sources_for "$architecture")
done
