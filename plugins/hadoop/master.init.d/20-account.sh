#!/bin/bash
# Its key opens nodes with OpenSSH and with Dropbear.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

put_account "$SCMT_SETTING_UID"
cluster_home hduser
