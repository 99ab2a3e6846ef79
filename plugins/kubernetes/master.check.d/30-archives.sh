#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/release.sh"

for architecture in $({ echo "$own_architecture" && node_architectures; } | sort --unique); do
    [[ ! -d $(programs_for "$architecture") ]] || continue
    while read -r source; do
        if [[ $source == /* ]]; then
            check_archive "$source" "$source"
        elif has_command curl; then
            checksum_of "$source" >/dev/null
        fi
    done < <(sources_for "$architecture")
done
