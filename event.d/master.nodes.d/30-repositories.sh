#!/bin/bash
# approx serves only servers it has a name for: https://example.org:8443 becomes https_example.org_8443.
# It reads this file again for each connection.
source "$SCMT_LIB"

{
    render templates/approx.conf
    while read -r server; do
        name=${server/:\/\//_}
        echo "${name/:/_} $server"
    done <"$SCMT_REPOSITORIES_FILE"
} | put_file /etc/approx/scmt.conf
